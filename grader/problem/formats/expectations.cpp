#include "problem/formats/expectations.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/error.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/scoring.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::size_t kMaxAlternatives = 10'000;

/// "a{b,c}" gives "ab" and "ac".
Strings alternatives_of(const std::string& pattern) {
  Strings done;
  for (Strings open{pattern}; !open.empty();) {
    const std::string each = std::move(open.back());
    open.pop_back();
    const std::size_t end = each.find('}');
    const std::size_t start = end == std::string::npos ? end : each.rfind('{', end);
    if (start == std::string::npos) {
      done.push_back(each);
      continue;
    }
    for (const std::string& choice : split(each.substr(start + 1, end - start - 1), ',')) {
      open.push_back(each.substr(0, start).append(trim(choice)) + each.substr(end + 1));
    }
    if (done.size() + open.size() > kMaxAlternatives)
      throw InputError("submissions.yaml: too many alternatives in " + excerpt(pattern));
  }
  return done;
}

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
  const bool is_partial =
      problem.cost_range ? grade.cost > problem.cost_range->best : total > 0 && total != grade.max_score;
  if (expectation.partial_score && !is_partial) return "expected part of the score";
  if (!expectation.score) return "";
  std::vector<double> scores{grade.cost.value_or(total)};
  if (!expectation.tests.empty()) {
    if (problem.aggregator) return "";  // only the whole score is known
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

Finding assess_expected(const Solution& solution, const std::vector<Expectation>& expectations,
                        ExpectationRules rules, const Problem& problem, const Grade& grade) {
  Finding finding{solution.name, false, std::string(code_of(grade.verdict))};
  if (!grade.score) return {finding.subject, false, "JE: " + grade.message, true};
  if (const TestResult* failure = grade.first_failure()) finding.detail += " on " + failure->name;
  if (rules.scoring) finding.detail += ", score " + format_number(*grade.score);
  if (grade.verdict == Verdict::accepted) {
    finding.detail += fmt::format(", {} of {}", format_duration(Milliseconds(grade.time_ms)),
                                  format_duration(problem.limits.time));
  }
  for (const Expectation& expectation : expectations) {
    // Legacy groups can forgive a failed test.
    if (rules.legacy && solution.is_right && rules.scoring && grade.max_score > 0 &&
        grade.score == grade.max_score)
      break;
    if (const std::string complaint = unmet(expectation, problem, grade); !complaint.empty()) {
      return {finding.subject, false, finding.detail + "; " + complaint};
    }
  }
  finding.passed = true;
  finding.skipped = expectations.empty();
  if (finding.skipped) finding.detail += "; the package does not say what to expect";
  return finding;
}

}  // namespace

bool glob_matches(const std::string& pattern, const std::string& path) {
  return std::ranges::any_of(alternatives_of(pattern), [&](const std::string& each) {
    return fnmatch(each.substr(0, each.find_last_not_of('/') + 1).c_str(), path.c_str(),
                   FNM_PATHNAME | FNM_LEADING_DIR) == 0;
  });
}

bool Expectation::covers(const std::string& test) const {
  return tests.empty() || glob_matches(tests, test);
}

void expect_of(Solution& solution, const std::vector<Expectation>& expectations, ExpectationRules rules) {
  solution.is_right = std::ranges::any_of(expectations, [](const Expectation& each) {
    return each.tests.empty() && each.permitted == Strings{"AC"};
  });
  // The legacy format goes by the first failure, and running the rest of a slow solution takes long.
  solution.needs_all_tests = !rules.legacy && !expectations.empty();
  solution.bounds_time_on = [expectations](const TestCase& test) {
    return std::ranges::any_of(expectations, [&](const Expectation& each) {
      return each.sets_time_limit() && each.covers(test.name);
    });
  };
  solution.assess = [solution, expectations, rules](const Problem& problem, const Grade& grade) {
    const Finding finding = assess_expected(solution, expectations, rules, problem, grade);
    const bool is_settled = finding.passed || solution.is_right || solution.needs_all_tests;
    return Solution::Assessment{finding, is_settled ? Solution::Retry::no : Solution::Retry::on_all_tests};
  };
}

}  // namespace grader
