#include "author/verify_package.h"

#include <fmt/core.h>

#include "author/test_set.h"
#include "core/scoring.h"
#include "judge/examiner.h"
#include "judge/input_check.h"
#include "judge/judge.h"
#include "judge/jury_runs.h"
#include "judge/snapshot.h"
#include "problem/package_tree.h"

namespace grader {
namespace {

/// Packages know four verdicts. Judges differ on too much output: it is a wrong answer, a crash, or is
/// discarded until the time runs out.
bool is_among(Verdict verdict, const Strings& codes) {
  if (verdict == Verdict::output_limit)
    return contains(codes, "WA") || contains(codes, "RTE") || contains(codes, "TLE");
  const bool crashed = verdict == Verdict::runtime_error || verdict == Verdict::memory_limit;
  return contains(codes, crashed ? "RTE" : code_of(verdict));
}

std::string unmet_score(const Expectation& expectation, const Problem& problem, const Grade& grade) {
  const double total = grade.score.value();
  if (expectation.partial_score && (total <= 0 || total == grade.max_score))
    return "expected part of the score";
  if (!expectation.score) return "";
  std::vector<double> scores{total};
  if (!expectation.tests.empty()) {
    const std::vector<double> all = group_scores(problem, grade.tests);
    scores.clear();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::optional<std::size_t> parent = problem.groups[i].parent;
      if (expectation.covers(problem.groups[i].name) &&
          !(parent && expectation.covers(problem.groups[*parent].name)))
        scores.push_back(all[i]);
    }
  }
  const double low = expectation.score->first;
  const double high = expectation.score->second;
  if (!scores.empty() &&
      std::ranges::all_of(scores, [&](double score) { return score > low - 1e-6 && score < high + 1e-6; }))
    return "";
  return "expected a score of " + format_number(low) + (low == high ? "" : " to " + format_number(high));
}

/// Empty if the expectation is met.
std::string unmet(const Expectation& expectation, const Problem& problem, const Grade& grade) {
  if (grade.verdict == Verdict::compile_error)
    return contains(expectation.required, "CE") ? "" : "expected it to compile\n" + grade.compile_log;
  bool has_required = expectation.required.empty();
  bool has_message = expectation.message.empty();
  for (const TestResult& test : grade.tests) {
    if (test.verdict == Verdict::skipped || !expectation.covers(test.name)) continue;
    if (!is_among(test.verdict, expectation.permitted)) {
      return fmt::format("expected only {}, but {} is {}{}", join(expectation.permitted, " or "), test.name,
                         code_of(test.verdict), test.message.empty() ? "" : " (" + test.message + ")");
    }
    has_required = has_required || is_among(test.verdict, expectation.required);
    has_message = has_message || contains(test.message, expectation.message);
  }
  const std::string where = expectation.tests.empty() ? "" : " in " + expectation.tests;
  if (!has_required) return "expected " + join(expectation.required, " or ") + where;
  if (!has_message) return fmt::format("expected the message '{}'{}", expectation.message, where);
  const std::string score = unmet_score(expectation, problem, grade);
  return score.empty() ? "" : score + where;
}

Finding assess(const JurySolution& solution, const Package& package, const Problem& problem,
               const Grade& grade) {
  Finding finding{"submissions/" + solution.name, false, std::string(code_of(grade.verdict))};
  if (!grade.score) return {finding.subject, false, "JE: " + grade.message, true};
  if (const TestResult* failure = grade.first_failure()) finding.detail += " on " + failure->name;
  if (package.scoring) finding.detail += ", score " + format_number(*grade.score);
  if (grade.verdict == Verdict::accepted) {
    finding.detail += fmt::format(", {} of {}", format_duration(Milliseconds(grade.time_ms)),
                                  format_duration(problem.limits.time));
  }
  for (const Expectation& expectation : solution.expectations) {
    // Legacy groups can forgive a failed test.
    if (package.legacy && solution.is_right() && package.scoring && grade.max_score > 0 &&
        grade.score == grade.max_score)
      break;
    if (const std::string complaint = unmet(expectation, problem, grade); !complaint.empty()) {
      return {finding.subject, false, finding.detail + "; " + complaint};
    }
  }
  finding.passed = true;
  finding.skipped = solution.expectations.empty();
  if (finding.skipped) finding.detail += "; the package does not say what to expect";
  return finding;
}

Finding check_solution(const JurySolution& solution, const Package& package, const Problem& problem,
                       Runner& runner) {
  if (!solution.program)
    return {.subject = "submissions/" + solution.name,
            .passed = true,
            .detail = solution.obstacle,
            .skipped = true};
  const auto judged = [&](bool run_all) {
    return assess(
        solution, package, problem,
        judge(runner, problem, *solution.program, {.run_all = run_all, .threads = runner.sandbox().slots()})
            .grade);
  };
  // The legacy format goes by the first failure, and running the rest of a slow solution takes long.
  if (package.legacy || solution.expectations.empty()) {
    if (Finding finding = judged(false); finding.passed || solution.is_right()) return finding;
  }
  return judged(true);
}

Finding check_inputs(const Descriptor& problem, Runner& runner) {
  try {
    const TestListing listing = list_tests(problem);
    const Strings invalid = validate_inputs(problem, listing, make_inputs(problem, listing, runner), runner);
    if (!invalid.empty()) return {"test data", false, join(invalid, "\n")};
    return {"test data", true,
            count_of(listing.tests.size(), "test") +
                (problem.kit.validators.empty() ? "; no validator" : "; inputs valid")};
  } catch (const std::runtime_error& error) {
    return {"test data", false, error.what()};
  }
}

/// data/invalid_input, invalid_output or valid_output.
Finding check_validators(const Descriptor& package, const Problem& problem, const std::string& folder,
                         Runner& runner) {
  Finding finding{"data/" + folder, true};
  const bool of_inputs = folder == "invalid_input";
  if (of_inputs ? !package.package->runs_all_validators
                : problem.checking.interactor || problem.checking.passes > 1) {
    return {.subject = finding.subject,
            .passed = true,
            .detail = "not all the validators can be run on these",
            .skipped = true};
  }
  Strings wrong;
  const std::vector<TestFiles> tests = read_validator_tests(package, folder);
  try {
    const InputCheck inputs(runner, package.kit);
    const Examiner examiner(runner, problem);
    for (const TestFiles& test : tests) {
      const CheckFiles files{test.input, test.answer, fs::path(test.input).replace_extension(".out"),
                             concatenated(problem.checking.arguments, test.checker_arguments)};
      const bool valid =
          of_inputs ? inputs.complaint_about(test.input, &test).empty() : examiner.check(files).accepted;
      if (valid != (folder == "valid_output"))
        wrong.push_back(test.name + (valid ? " is accepted" : " is rejected"));
    }
  } catch (const std::runtime_error& error) {
    wrong.emplace_back(error.what());
  }
  return {finding.subject, wrong.empty(),
          wrong.empty() ? count_of(tests.size(), "case") + " as expected" : join(wrong, ", ")};
}

}  // namespace

void verify_package(const Descriptor& problem, Runner& runner,
                    const std::function<void(const Finding&)>& report) {
  const Package& package = *problem.package;
  const std::vector<JurySolution> jury = usable_jury(problem, runner);
  for (const std::string& remark : package.remarks)
    report({.subject = "package", .passed = true, .detail = remark, .skipped = true});
  report(check_inputs(problem, runner));
  const Problem snapshot = take_snapshot(problem, runner);
  report({"time limit", true,
          format_duration(snapshot.limits.time) +
              (package.states_time_limit ? "" : ", derived from the solutions")});
  for (const char* folder : {"invalid_input", "invalid_output", "valid_output"}) {
    if (fs::is_directory(problem.testdata / folder))
      report(check_validators(problem, snapshot, folder, runner));
  }
  for (const JurySolution& solution : jury) report(check_solution(solution, package, snapshot, runner));
}

}  // namespace grader
