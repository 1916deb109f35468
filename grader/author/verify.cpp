#include "author/verify.h"

#include <fmt/core.h>

#include "author/regen.h"
#include "author/test_set.h"
#include "author/verify_package.h"
#include "io/parallel.h"
#include "judge/judge.h"
#include "judge/snapshot.h"
#include "plugin/sources.h"
#include "problem/manifest.h"

namespace grader {
namespace {

/// Right but slow: it may run out of time or memory, and must never be wrong.
constexpr std::string_view kBruteForce = "brute_force";

const std::map<std::string, Verdict>& verdict_folders() {
  static const std::map<std::string, Verdict> folders{{"accepted", Verdict::accepted},
                                                      {"wrong_answer", Verdict::wrong_answer},
                                                      {"time_limit_exceeded", Verdict::time_limit},
                                                      {"memory_limit_exceeded", Verdict::memory_limit},
                                                      {"output_limit_exceeded", Verdict::output_limit},
                                                      {"run_time_error", Verdict::runtime_error},
                                                      {"compile_error", Verdict::compile_error}};
  return folders;
}

struct Sample {
  std::string name;
  Submission submission;
  /// Absent for a brute force.
  std::optional<Verdict> declared;
};

std::optional<Verdict> declared_by(const fs::path& folder) {
  const std::string name = lower(folder.filename().native());
  if (name == kBruteForce) return std::nullopt;
  Strings known{std::string(kBruteForce)};
  for (const auto& [spelling, verdict] : verdict_folders()) {
    if (name == spelling || name == lower(code_of(verdict))) return verdict;
    known.push_back(spelling);
  }
  throw InputError(fmt::format("{}: not the name of a verdict; {}", folder.string(), suggest(name, known)));
}

std::vector<Sample> samples_of(const Descriptor& problem, const Registry& registry) {
  std::vector<Sample> samples;
  if (problem.kit.reference) samples.push_back({"reference", *problem.kit.reference, Verdict::accepted});
  const fs::path root = problem.folder / "solutions";
  for (const fs::path& file : fs::exists(root) ? files_under(root) : std::vector<fs::path>()) {
    if (registry.language_of(file) == nullptr) continue;
    // A solution is a file or a folder, directly inside its verdict's folder.
    const Strings parts = split(file.native(), '/');
    if (parts.size() < 2)
      throw InputError((root / file).string() + ": move it into a folder named for its verdict");
    const std::string name = fmt::format("solutions/{}/{}", parts[0], parts[1]);
    if (!samples.empty() && samples.back().name == name) continue;
    samples.push_back(
        {name, read_submission({problem.folder / name}, {}, registry), declared_by(root / parts[0])});
  }
  return samples;
}

Finding check_test_data(const Descriptor& problem, Runner& runner) {
  Finding finding{"test data"};
  try {
    if (!problem.kit.reference) {
      const TestListing listing = list_tests(problem);
      const Strings invalid =
          validate_inputs(problem, listing, make_inputs(problem, listing, runner), runner);
      finding.passed = invalid.empty();
      finding.detail = finding.passed ? count_of(listing.tests.size(), "test") +
                                            "; no reference solver to check the answers"
                                      : join(invalid, "\n");
      return finding;
    }
    const RegenPlan plan = plan_regen(problem, runner);
    // Answers written by hand may differ in form; judging the reference shows whether they are right.
    const bool by_hand = !fs::exists(problem.testdata / kManifestName);
    finding.passed = plan.up_to_date() || (by_hand && plan.added.empty() && !plan.manifest_outdated);
    if (finding.passed) {
      finding.detail =
          fmt::format("{}; {}; answers {}", count_of(plan.tests, "test"),
                      !problem.kit.validators.empty() || !problem.kit.input_format.empty() ? "inputs valid"
                                                                                           : "no validator",
                      by_hand ? "written by hand" : "current");
    } else {
      Strings stale = plan.changed;
      stale.insert(stale.end(), plan.added.begin(), plan.added.end());
      stale.insert(stale.end(), plan.removed.begin(), plan.removed.end());
      finding.detail = fmt::format("out of date: {}; run `grader regen`",
                                   stale.empty() ? "the manifest" : join(stale, ", "));
    }
  } catch (const std::runtime_error& error) {
    finding.detail = error.what();
  }
  return finding;
}

bool is_comfortable(const Grade& grade) {
  return grade.time_ms * 2 <= grade.time_limit_ms;
}

Finding assess(const Sample& sample, const Grade& grade) {
  Finding finding{sample.name, grade.verdict == sample.declared, std::string(code_of(grade.verdict))};
  const TestResult* failure = grade.first_failure();
  if (!sample.declared) {
    const auto is_wrong = [](const TestResult& test) {
      return is_failure(test.verdict) && test.verdict != Verdict::time_limit &&
             test.verdict != Verdict::memory_limit;
    };
    const auto wrong = std::ranges::find_if(grade.tests, is_wrong);
    const auto passed = std::ranges::count(grade.tests, Verdict::accepted, &TestResult::verdict);
    finding.passed = wrong == grade.tests.end() && passed > 0;
    if (finding.passed) return {sample.name, true, "agrees on " + count_of(passed, "test")};
    if (wrong != grade.tests.end()) failure = &*wrong;
    if (failure != nullptr) finding.detail = code_of(failure->verdict);
  }
  if (failure != nullptr) finding.detail += " on " + failure->name;
  if (grade.verdict == Verdict::accepted) {
    finding.detail += fmt::format(", {} of {}", format_duration(Milliseconds(grade.time_ms)),
                                  format_duration(Milliseconds(grade.time_limit_ms)));
  }
  if (finding.passed && grade.verdict == Verdict::accepted && !is_comfortable(grade)) {
    return {sample.name, false, finding.detail + ": a right solution should need at most half of the limit"};
  }
  if (finding.passed) return finding;
  if (failure != nullptr) finding.detail += " (" + failure->message + ")";
  finding.detail +=
      fmt::format(", expected {}", sample.declared ? code_of(*sample.declared) : "AC, TLE or MLE");
  finding.judge_error = grade.verdict == Verdict::judge_error;
  if (finding.judge_error) finding.detail = "JE: " + grade.message;
  if (grade.verdict == Verdict::compile_error) finding.detail += "\n" + grade.compile_log;
  return finding;
}

}  // namespace

void verify(const Descriptor& problem, Runner& runner, const std::function<void(const Finding&)>& report) {
  if (problem.package) return verify_package(problem, runner, report);
  const std::vector<Sample> samples = samples_of(problem, runner.registry());
  const Finding data = check_test_data(problem, runner);
  report(data);
  if (!data.passed) return;

  const Problem snapshot = take_snapshot(problem, runner);
  std::vector<Grade> grades(samples.size());
  for_each_index(samples.size(), runner.sandbox().slots(), [&](std::size_t i) {
    grades[i] = judge(runner, snapshot, samples[i].submission, {}).grade;
  });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    // A slow time is measured again, now that nothing else runs.
    if (grades[i].verdict == Verdict::accepted && !is_comfortable(grades[i])) {
      grades[i] = judge(runner, snapshot, samples[i].submission, {}).grade;
    }
    report(assess(samples[i], grades[i]));
  }
}

}  // namespace grader
