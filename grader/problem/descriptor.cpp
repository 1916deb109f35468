#include "problem/descriptor.h"

#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "plugin/sources.h"
#include "sandbox/posix.h"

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

/// A file, a folder, a list of those, or {files: ..., language: ...}.
std::optional<Submission> read_program(const Yaml& yaml, const fs::path& folder, const Registry& registry) {
  if (!yaml) return std::nullopt;
  if (yaml.is_mapping()) yaml.allow_keys("files language");
  std::vector<fs::path> paths;
  for (const Yaml& file : (yaml.is_mapping() ? yaml["files"] : yaml).items()) {
    if (!sandbox::is_within(file.path(), folder)) file.expected("a path inside the problem's folder");
    paths.push_back(file.path());
  }
  const std::string language = yaml.is_mapping() ? yaml["language"].text_or("") : "";
  try {
    return read_submission(paths, {.language = language}, registry);
  } catch (const InputError& error) {
    yaml.fail(replace_all(error.what(), "--language", "{files: ..., language: ...}"));
  }
}

CheckerChoice read_checker(const Yaml& yaml, const fs::path& folder, const Registry& registry) {
  if (!yaml) return {};
  if (!yaml.is_mapping()) return {.plugin = yaml.choice(join(registry.checkers.names(), " "))};
  yaml.allow_keys("program convention");
  if (!yaml["program"]) yaml["program"].expected("the checker's source file");
  const bool kattis = yaml["convention"].choice("testlib kattis") == "kattis";
  return {"", read_program(yaml["program"], folder, registry),
          kattis ? CheckerConvention::kattis : CheckerConvention::testlib};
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

double Descriptor::points() const {
  double total = 0;
  for (const GroupRule& rule : groups) total += rule.group.points;
  return total;
}

Descriptor load_descriptor(const fs::path& folder, const fs::path& testdata_root, const Registry& registry) {
  const Yaml yaml = Yaml::load(folder / kDescriptorName);
  yaml["version"].require_version(1);
  yaml.allow_keys(
      "version id title limits reference validator generator generate checker scoring groups visible");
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
  problem.checker = read_checker(yaml["checker"], problem.folder, registry);
  problem.reference = read_program(yaml["reference"], problem.folder, registry);
  problem.validator = read_program(yaml["validator"], problem.folder, registry);
  problem.generator = read_program(yaml["generator"], problem.folder, registry);
  problem.groups = read_groups(yaml);
  problem.visible = yaml["visible"].texts();
  problem.visible.emplace_back("sample/*");
  problem.generated = read_generated(yaml["generate"]);
  if (!problem.generated.empty() && !problem.generator) yaml["generate"].fail("needs a 'generator'");
  if (!problem.generated.empty() && !problem.reference) yaml["generate"].fail("needs a 'reference'");
  return problem;
}

}  // namespace grader
