#include "problem/descriptor.h"

#include "core/scoring.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "plugin/tool_sources.h"
#include "problem/checking.h"
#include "problem/input_format.h"
#include "problem/package.h"

namespace grader {
namespace {

Limits read_limits(const Yaml& yaml) {
  yaml.allow_keys("time memory output allowances");
  Limits limits;
  if (const Yaml time = yaml["time"]) limits.time = time.duration(Milliseconds(10), std::chrono::minutes(10));
  if (const Yaml memory = yaml["memory"]) limits.memory_bytes = memory.size(4 * kMiB, 64 * kGiB);
  if (const Yaml output = yaml["output"]) limits.output_bytes = output.size(1, 1 * kGiB);
  limits.allowances = yaml["allowances"].boolean_or(true);
  return limits;
}

std::optional<Submission> read_program(const Yaml& yaml, const fs::path& folder, const Registry& registry) {
  return yaml ? std::optional(read_named_tool(yaml, folder, "problem", registry)) : std::nullopt;
}

Scoring read_scoring(const Yaml& yaml, Scoring fallback) {
  if (!yaml) return fallback;
  return yaml.choice("all_or_nothing per_test") == "per_test" ? Scoring::per_test : Scoring::all_or_nothing;
}

std::vector<GroupRule> read_groups(const Yaml& problem) {
  const Scoring scoring = read_scoring(problem["scoring"], Scoring::all_or_nothing);
  if (problem["groups"].items().empty()) return {{{"all", 100, scoring}, {"*"}}};
  std::vector<GroupRule> groups;
  Strings names;
  for (const Yaml& item : problem["groups"].items()) {
    item.allow_keys("name points scoring tests");
    const std::string name = printable(item["name"].text());
    if (contains(names, name)) item["name"].fail("another group has the same name");
    names.push_back(name);
    groups.push_back({{name, item["points"].number(0, 1'000'000), read_scoring(item["scoring"], scoring)},
                      item["tests"] ? item["tests"].texts() : Strings{name + "/*"}});
  }
  // Samples need no declaration. Empty groups without points are dropped later.
  const auto takes_samples = [](const GroupRule& rule) { return matches_any(rule.tests, "sample/1"); };
  if (!contains(names, "sample") && std::ranges::none_of(groups, takes_samples)) {
    groups.insert(groups.begin(), GroupRule{{"sample", 0, scoring}, {"sample/*"}});
  }
  return groups;
}

bool is_plain_name(const std::string& name) {
  return !name.empty() && name != ".." && !name.starts_with('.') && !contains(name, "/") &&
         excerpt(name, 200) == name;
}

SearchKit read_kit(const Yaml& yaml, const Descriptor& problem, const Registry& registry) {
  SearchKit kit{.reference = read_program(yaml["reference"], problem.folder, registry),
                .input_format = yaml["input"].text_or(""),
                .generator = read_program(yaml["generator"], problem.folder, registry),
                .explain = yaml["explain"].boolean_or(true)};
  if (const auto validator = read_program(yaml["validator"], problem.folder, registry))
    kit.validators.push_back({"", *validator});
  try {
    if (yaml["input"]) parse_input_format(kit.input_format);
  } catch (const InputError& error) {
    yaml["input"].fail(error.what());
  }
  for (const std::string& line : yaml["search"].texts()) kit.generator_arguments.push_back(split_words(line));
  if (yaml["search"] && !kit.generator) yaml["search"].fail("needs a 'generator'");
  if (yaml["search"] || !kit.generator) return kit;
  for (const auto& [name, arguments] : problem.generated) kit.generator_arguments.push_back(arguments);
  if (problem.generated.empty()) kit.generator_arguments.push_back({"{seed}"});
  return kit;
}

std::map<std::string, Strings> read_generated(const Yaml& yaml) {
  std::map<std::string, Strings> generated;
  for (const auto& [name, arguments] : yaml.entries()) {
    if (!std::ranges::all_of(split(name, '/'), is_plain_name) || is_litter(name)) {
      arguments.fail("expected a test name such as large/random");
    }
    generated[name] = split_words(join(arguments.texts(), " "));
  }
  return generated;
}

}  // namespace

Strings TestFiles::arguments_for(const Validator& validator) const {
  const auto found = validator_arguments.find(validator_arguments.contains("") ? "" : validator.name);
  return concatenated(found == validator_arguments.end() ? Strings() : found->second, arguments);
}

double Descriptor::points() const {
  std::vector<Group> plain(groups.size());
  std::ranges::transform(groups, plain.begin(), &GroupRule::group);
  return max_score_of(plain);
}

Descriptor load_descriptor(const fs::path& folder, const fs::path& testdata_root, const Registry& registry) {
  const Yaml yaml = is_package(folder) ? Yaml::load_if_present(folder / kDescriptorName)
                                       : Yaml::load(folder / kDescriptorName);
  // No package has these keys, and a problem that does may have a data folder for reasons of its own.
  if (is_package(folder) && !yaml["title"] && !yaml["reference"]) return load_package(folder, registry);
  yaml["version"].require_version(1);
  yaml.allow_keys(
      "version id title limits reference validator generator generate checker interactor scoring groups "
      "visible input search explain");
  Descriptor problem;
  problem.folder = fs::canonical(folder);
  problem.id = yaml["id"].text_or(composed(problem.folder.filename().native()));
  if (yaml["id"] && !is_plain_name(problem.id)) yaml["id"].expected("a name without slashes");
  problem.title = excerpt(yaml["title"].text_or(problem.id), 300);
  const fs::path own_tests = problem.folder / "testdata";
  const fs::path shared_tests = testdata_root / problem.id;
  problem.testdata =
      fs::weakly_canonical(fs::exists(own_tests) || !fs::exists(shared_tests) ? own_tests : shared_tests);
  problem.limits = read_limits(yaml["limits"]);
  problem.checking = read_checking(yaml, problem.folder, registry);
  problem.groups = read_groups(yaml);
  problem.visible = yaml["visible"].texts();
  problem.visible.emplace_back("sample/*");
  problem.generated = read_generated(yaml["generate"]);
  problem.kit = read_kit(yaml, problem, registry);
  if (!problem.generated.empty() && !problem.kit.generator) yaml["generate"].fail("needs a 'generator'");
  if (!problem.generated.empty() && !problem.kit.reference) yaml["generate"].fail("needs a 'reference'");
  return problem;
}

}  // namespace grader
