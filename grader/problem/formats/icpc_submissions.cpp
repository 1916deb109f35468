#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/hand_in_rules.h"
#include "intake/sources.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/formats/expectations.h"
#include "problem/formats/icpc.h"
#include "problem/solution.h"

namespace grader {
namespace {

constexpr const char* kExpectationKeys = "permitted required score message use_for_time_limit";
constexpr const char* kOtherKeys = "language entrypoint authors model_solution";

std::optional<Expectation> implied_by(const std::string& folder, bool legacy) {
  // Under the legacy rules, accepted solutions alone set the time limit.
  const std::optional<bool> bounds = legacy ? std::optional(false) : std::nullopt;
  if (folder == "accepted") return Expectation{.permitted = {"AC"}};
  if (folder == "partially_accepted") return Expectation{.partial_score = true, .bounds_time = false};
  if (folder == "wrong_answer")
    return Expectation{.permitted = {"AC", "WA"}, .required = {"WA"}, .bounds_time = bounds};
  if (folder == "time_limit_exceeded")
    return Expectation{.permitted = split_words(legacy ? "AC WA TLE" : "AC TLE"), .required = {"TLE"}};
  if (folder == "run_time_error")
    return Expectation{.permitted = split_words(legacy ? "AC WA TLE RTE" : "AC RTE"), .required = {"RTE"}};
  if (folder == "rejected") return Expectation{.required = {"WA", "TLE", "RTE"}};
  if (folder == "brute_force")
    return Expectation{.permitted = {"AC", "TLE", "RTE"}, .required = {"TLE", "RTE"}};
  return std::nullopt;
}

/// The rest of the line after one of DOMjudge's marks in a comment.
std::optional<std::string> after_mark(const Submission& program, const std::string& mark) {
  for (const SourceFile& file : program.files) {
    const std::size_t at = file.text.find(mark);
    if (at != std::string::npos)
      return file.text.substr(at + mark.size(), file.text.find('\n', at) - at - mark.size());
  }
  return std::nullopt;
}

void add_marked_expectations(const Submission& program, std::vector<Expectation>& expectations) {
  static const std::map<std::string, std::string> codes{
      {"correct", "AC"},       {"accepted", "AC"},        {"wrong-answer", "WA"},
      {"no-output", "WA"},     {"timelimit", "TLE"},      {"time-limit-exceeded", "TLE"},
      {"run-error", "RTE"},    {"run-time-error", "RTE"}, {"output-limit", "RTE"},
      {"compiler-error", "CE"}};
  const auto results = after_mark(program, "@EXPECTED_RESULTS@:");
  if (results && expectations.empty()) {
    Expectation expectation;
    for (const std::string& word :
         split_words(replace_all(replace_all(lower(*results), ",", " "), "_", "-"))) {
      if (codes.contains(word)) expectation.required.push_back(codes.at(word));
    }
    expectation.permitted = concatenated(expectation.permitted, expectation.required);
    if (expectation.required == Strings{"AC"}) expectation.permitted = {"AC"};
    expectation.bounds_time = false;
    expectations.push_back(expectation);
  }
  const Strings words = split_words(after_mark(program, "@EXPECTED_SCORE@:").value_or(""));
  if (const auto score = words.empty() ? std::nullopt : parse_number(words[0]))
    expectations.push_back({.score = std::pair(*score, *score)});
}

/// Changes what `yaml` sets, and returns whether that is anything.
bool read_expectation(const Yaml& yaml, Expectation& expectation) {
  for (const auto& [key, list] :
       {std::pair{"permitted", &expectation.permitted}, {"required", &expectation.required}}) {
    if (yaml[key]) list->clear();
    for (const Yaml& item : yaml[key].items()) list->push_back(item.choice("AC WA TLE RTE"));
  }
  if (const std::vector<Yaml> ends = yaml["score"].items(); !ends.empty()) {
    expectation.score = {ends.front().number(-1e18, 1e18), ends.back().number(-1e18, 1e18)};
  }
  expectation.message = yaml["message"].text_or(expectation.message);
  if (const Yaml use = yaml["use_for_time_limit"]) {
    const std::string choice = use.choice("true false lower upper");
    if (choice != "true") expectation.bounds_time = choice == "lower";
    if (choice == "upper") expectation.required = {"TLE"};
  }
  return std::ranges::any_of(split_words(kExpectationKeys),
                             [&](const std::string& key) { return static_cast<bool>(yaml[key]); });
}

Solution read_solution(const fs::path& path, const Yaml& rules, const Package& package,
                       const Registry& registry) {
  const std::string folder = path.parent_path().filename();
  const std::string name = printable(folder + "/" + path.filename().string());
  Solution solution{.name = "submissions/" + name, .is_optional = true};
  std::vector<Expectation> expectations;
  const std::optional<Expectation> implied = implied_by(folder, package.legacy);
  if (implied) expectations.push_back(*implied);
  std::string language;
  std::string entry;
  for (const auto& [pattern, yaml] : rules.entries()) {
    if (!glob_matches(pattern, name)) continue;
    language = yaml["language"].text_or(language);
    entry = yaml["entrypoint"].text_or(entry);
    if (implied && pattern == folder) {
      read_expectation(yaml, expectations[0]);
    } else if (!read_expectation(yaml, expectations.emplace_back())) {
      expectations.pop_back();
    }
    for (const auto& [key, nested] : yaml.entries()) {
      if (contains(split_words(kExpectationKeys), key) || contains(split_words(kOtherKeys), key)) continue;
      if (!key.starts_with("sample") && !key.starts_with("secret") && !contains_any(key, {"*", "{"})) {
        nested.fail("unknown key; " + suggest(key, split_words(std::string(kExpectationKeys) + " " +
                                                               kOtherKeys + " sample secret")));
      }
      nested.allow_keys(kExpectationKeys);
      read_expectation(nested, expectations.emplace_back(Expectation{.tests = key}));
    }
  }
  try {
    solution.program = package.takes_answers
                           ? read_submission({path}, {.rules = output_only_rules()}, registry)
                           : read_package_program(path, package, registry, language, entry);
    if (package.takes_answers && registry.language_of(solution.program->files[0].name) != nullptr) {
      solution.program.reset();
      throw InputError("it is a program, and the problem takes answers");
    }
    add_marked_expectations(*solution.program, expectations);
  } catch (const InputError& error) {
    solution.obstacle = error.what();
  }
  expect_of(solution, expectations, {.legacy = package.legacy, .scoring = package.scoring});
  return solution;
}

}  // namespace

std::vector<Solution> read_package_solutions(const Package& package, const Registry& registry) {
  const fs::path root = package.folder / "submissions";
  const Yaml rules = Yaml::load_if_present(root / "submissions.yaml");
  std::vector<Solution> jury;
  for (const fs::path& folder : entries_of(root)) {
    for (const fs::path& path : entries_of(folder))
      jury.push_back(read_solution(path, rules, package, registry));
  }
  return jury;
}

}  // namespace grader
