#include "problem/formats/native_solutions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "intake/file_languages.h"
#include "intake/sources.h"

namespace grader {
namespace {

/// Right but slow: it may run out of time or memory, and must never be wrong.
constexpr std::string_view kBruteForce = "brute_force";

/// Nothing for a brute force.
std::optional<Verdict> declared_by(const fs::path& folder) {
  static const std::map<std::string, Verdict> folders{{"accepted", Verdict::accepted},
                                                      {"wrong_answer", Verdict::wrong_answer},
                                                      {"time_limit_exceeded", Verdict::time_limit},
                                                      {"memory_limit_exceeded", Verdict::memory_limit},
                                                      {"output_limit_exceeded", Verdict::output_limit},
                                                      {"run_time_error", Verdict::runtime_error},
                                                      {"compile_error", Verdict::compile_error}};
  const std::string name = lower(folder.filename().native());
  if (name == kBruteForce) return std::nullopt;
  Strings known{std::string(kBruteForce)};
  for (const auto& [spelling, verdict] : folders) {
    if (name == spelling || name == lower(code_of(verdict))) return verdict;
    known.push_back(spelling);
  }
  throw InputError(fmt::format("{}: not the name of a verdict; {}", folder.string(), suggest(name, known)));
}

Solution::Assessment assess_declared(const std::string& name, std::optional<Verdict> declared,
                                     const Grade& grade) {
  Finding finding{name, grade.verdict == declared, std::string(code_of(grade.verdict))};
  const TestResult* failure = grade.first_failure();
  if (!declared) {
    const auto wrong = std::ranges::find_if(grade.tests, [](const TestResult& test) {
      return is_failure(test.verdict) && test.verdict != Verdict::time_limit &&
             test.verdict != Verdict::memory_limit;
    });
    const auto passed = std::ranges::count(grade.tests, Verdict::accepted, &TestResult::verdict);
    if (wrong == grade.tests.end() && passed > 0)
      return {{name, true, "agrees on " + count_of(passed, "test")}};
    if (wrong != grade.tests.end()) failure = &*wrong;
    if (failure != nullptr) finding.detail = code_of(failure->verdict);
  }
  if (failure != nullptr) finding.detail += " on " + failure->name;
  if (grade.verdict == Verdict::accepted) {
    finding.detail += fmt::format(", {} of {}", format_duration(Milliseconds(grade.time_ms)),
                                  format_duration(Milliseconds(grade.time_limit_ms)));
    if (finding.passed && grade.time_ms * 2 > grade.time_limit_ms) {
      return {{name, false, finding.detail + ": a right solution should need at most half of the limit"},
              Solution::Retry::on_an_idle_machine};
    }
  }
  if (finding.passed) return {finding};

  if (failure != nullptr) finding.detail += " (" + failure->message + ")";
  finding.detail += fmt::format(", expected {}", declared ? code_of(*declared) : "AC, TLE or MLE");
  finding.judge_error = grade.verdict == Verdict::judge_error;
  if (finding.judge_error) finding.detail = "JE: " + grade.message;
  if (grade.verdict == Verdict::compile_error) finding.detail += "\n" + grade.compile_log;
  return {finding};
}

}  // namespace

Solution declared_solution(const std::string& name, const Submission& program,
                           std::optional<Verdict> declared) {
  return {
      .name = name,
      .program = program,
      .is_right = declared == Verdict::accepted,
      .is_clearly_slow = declared == Verdict::time_limit,
      .assess = [=](const Problem&, const Grade& grade) { return assess_declared(name, declared, grade); }};
}

std::vector<Solution> read_native_solutions(const fs::path& folder,
                                            const std::optional<Submission>& reference,
                                            const HandInRules& taken, const Registry& registry) {
  std::vector<Solution> solutions;
  if (reference) solutions.push_back(declared_solution("reference", *reference, Verdict::accepted));
  const fs::path root = folder / "solutions";
  for (const fs::path& file : fs::exists(root) ? files_under(root) : std::vector<fs::path>()) {
    // A script may lie beside the folders of verdicts.
    const bool is_secondary = file.has_parent_path() && FileLanguages(registry, {}).of(file) != nullptr;
    if (!is_secondary && registry.language_of(file) == nullptr &&
        language_taking_header(file, taken, registry) == nullptr)
      continue;
    // A solution is a file or a folder, directly inside its verdict's folder.
    const Strings parts = split(file.native(), '/');
    if (parts.size() < 2)
      throw InputError((root / file).string() + ": move it into a folder named for its verdict");
    const std::string name = fmt::format("solutions/{}/{}", parts[0], parts[1]);
    if (!solutions.empty() && solutions.back().name == name) continue;
    solutions.push_back(declared_solution(name, read_submission({folder / name}, {.rules = taken}, registry),
                                          declared_by(root / parts[0])));
    solutions.back().is_optional = registry.languages.at(solutions.back().program->language).secondary;
  }
  return solutions;
}

}  // namespace grader
