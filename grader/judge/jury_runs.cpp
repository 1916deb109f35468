#include "judge/jury_runs.h"

#include <fmt/core.h>

#include <cmath>

#include "io/log.h"
#include "judge/judge.h"

namespace grader {
namespace {

/// For each run while the real limit is unknown.
constexpr std::chrono::seconds kProvisionalLimit(30);

/// The slowest of the runs that the time limit must leave room for; nothing if there is none.
std::optional<std::int64_t> slowest_ms(const JurySolution& solution, const Problem& problem, Runner& runner) {
  if (!solution.program || std::ranges::none_of(solution.expectations, &Expectation::sets_time_limit))
    return std::nullopt;
  Problem part = problem;
  std::erase_if(part.tests, [&](const TestCase& test) {
    return std::ranges::none_of(solution.expectations, [&](const Expectation& each) {
      return each.sets_time_limit() && each.covers(test.name);
    });
  });
  if (part.tests.empty()) return std::nullopt;
  log_debug("timing " + solution.name);
  const Grade grade =
      judge(runner, part, *solution.program,
            {.run_all = !solution.is_right(), .threads = runner.sandbox().slots(), .reuse = Reuse::results})
          .grade;
  if (grade.verdict == Verdict::judge_error)
    throw std::runtime_error(fmt::format("timing {}: {}", solution.name, grade.message));
  const bool unusable = grade.verdict == Verdict::compile_error || grade.verdict == Verdict::time_limit;
  if (!unusable &&
      (!solution.is_right() || grade.verdict == Verdict::accepted || grade.score == grade.max_score))
    return grade.time_ms;
  log_debug(
      fmt::format("{} gets {}, so it does not set the time limit", solution.name, code_of(grade.verdict)));
  return std::nullopt;
}

/// Runs the solutions that must not time out. Their times stay in the result cache, so the limit is the
/// same each time on one machine.
Milliseconds derive_time_limit(const Descriptor& package, const std::vector<JurySolution>& jury,
                               Problem snapshot, Runner& runner) {
  snapshot.limits.time = kProvisionalLimit;
  std::optional<std::int64_t> slowest;
  std::string failure;
  for (const JurySolution& solution : jury) {
    try {
      slowest = std::max(slowest, slowest_ms(solution, snapshot, runner));
    } catch (const std::runtime_error& error) {
      failure = error.what();
    }
  }
  if (!slowest && !failure.empty()) throw std::runtime_error(failure);
  if (!failure.empty()) log_warning("the time limit may be too tight: " + failure);
  if (!slowest) {
    throw InputError(fmt::format(
        "problem {} states no time limit, and has no accepted solution that passes here to derive one from; "
        "put the seconds in a file named .timelimit",
        package.id));
  }
  const Milliseconds step = package.package->time_resolution;
  const double steps = std::ceil(static_cast<double>(*slowest) * package.package->time_multiplier /
                                 static_cast<double>(step.count()));
  return step * std::max<std::int64_t>(1, std::llround(steps));
}

}  // namespace

std::vector<JurySolution> usable_jury(const Descriptor& package, Runner& runner) {
  std::vector<JurySolution> jury = read_jury(package, runner.registry());
  for (JurySolution& solution : jury) {
    try {
      if (solution.program) runner.toolchain(runner.registry().languages.at(solution.program->language));
    } catch (const std::runtime_error& error) {
      solution.program.reset();
      solution.obstacle = error.what();
    }
  }
  return jury;
}

std::optional<Submission> reference_among(const std::vector<JurySolution>& jury, const Descriptor& package,
                                          const Registry& registry) {
  const auto slowness = [&](const Submission& program) {
    return registry.languages.at(program.language).allowance.time_factor;
  };
  std::optional<Submission> reference;
  for (const JurySolution& solution : jury) {
    if (!solution.program || !solution.is_right()) continue;
    if (!reference || slowness(*solution.program) < slowness(*reference))
      reference = with_included(*solution.program, package.sources);
  }
  return reference;
}

void complete_from_jury(const Descriptor& package, Runner& runner, Problem& snapshot) {
  std::vector<JurySolution> jury;
  try {
    jury = usable_jury(package, runner);
  } catch (const InputError& error) {
    if (package.derives_time_limit()) throw;
    log_warning(error.what());  // judging does not need them
  }
  SearchKit& kit = snapshot.search;
  kit.reference = reference_among(jury, package, runner.registry());
  // Some of the rules are not enough to tell a valid input by.
  if (!package.package->runs_all_validators) kit.validators.clear();
  // The last test is in the group with the widest bounds.
  for (Validator& validator : kit.validators)
    validator.arguments = package.package->tests.back().arguments_for(validator);
  if (package.derives_time_limit()) snapshot.limits.time = derive_time_limit(package, jury, snapshot, runner);
}

}  // namespace grader
