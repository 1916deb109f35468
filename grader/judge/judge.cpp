#include "judge/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>
#include <stop_token>

#include "build/recipe.h"
#include "core/scoring.h"
#include "core/strings.h"
#include "core/verdict.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/aggregator.h"
#include "judge/checks/check.h"
#include "judge/result_cache.h"
#include "judge/tasks/test_run.h"
#include "judge/test_queue.h"
#include "judge/wrong_language.h"

namespace grader {
namespace {

/// Such a program cannot start on any test, so it fails the first.
void fail_as_too_large(const JudgeEvents& events, Grade& grade) {
  TestResult& first = grade.tests.front();
  first.verdict = Verdict::memory_limit;
  first.message =
      "has static arrays too large to link; the limit is " + format_size(grade.memory_limit_kib * kKiB);
  if (events.test_finished) std::ranges::for_each(grade.tests, events.test_finished);
}

/// Empty if there is no such file, as after a talk with a Kattis interactor.
std::string start_of(const fs::path& file) {
  return fs::exists(file)
             ? read_up_to(sandbox::open_path(file, O_RDONLY).get(), kMaxTrialOutputBytes + 1, file)
             : "";
}

}  // namespace

Judgement Judge::grade(const Submission& submission, const JudgeOptions& options) const {
  // Tests retry by themselves; this covers compiling and the caches. Events are not repeated, so a
  // failure after the first result was reported is final.
  bool reported = false;
  JudgeOptions watched = options;
  watched.events.test_finished = [&](const TestResult& result) {
    reported = true;
    if (options.events.test_finished) options.events.test_finished(result);
  };
  for (bool retried = false;; retried = true) {
    try {
      Judgement judgement = grade_once(submission, watched);
      if (!has_limit_grown(judgement, options)) return judgement;
      log_info("this machine has slowed down, so the time limit has grown; judging again");
      watched.events = {};
      return grade_once(submission, watched);
    } catch (const std::exception& error) {
      log_debug(fmt::format("judging failed: {}", error.what()));
      watched.built.reset();
      if (!retried && !reported) continue;
      Grade failed = blank_grade(problem_, submission.language);
      failed.message = printable(error.what());
      return {failed};
    }
  }
}

Judgement Judge::grade_once(const Submission& submission, const JudgeOptions& options) const {
  SubmissionRun run = start(submission, options);
  Grade grade = blank_grade(problem_, submission.language);
  grade.time_limit_ms = run.limits().time.count();
  grade.memory_limit_kib = run.limits().memory_bytes / kKiB;

  run_checks(submission, true, grade);
  const auto refusal = std::ranges::find_if(grade.checks, &CheckResult::is_failed_gate);
  const bool refusal_is_absent = refusal == grade.checks.end();
  const ResultCache::Compilation compilation =
      refusal_is_absent ? run.compile()
                        : ResultCache::Compilation{false, "error: " + refusal->message + "\n"};
  grade.compile_log = compilation.log;
  if (options.events.compiled) options.events.compiled(grade);

  if (compilation.succeeded) {
    TestQueue queue(problem_, grade.tests, options.run_all, options.events.test_finished);
    for_each_index(problem_.tests.size(), options.threads, [&](std::size_t i) {
      const TestCase& test = problem_.tests[i];
      const std::stop_token cancel = queue.token_for(i);
      const bool skipped = cancel.stop_requested() || (options.selects && !options.selects(test));
      queue.finish(i, skipped ? TestResult() : run.run(test, cancel));
    });
    run_checks(submission, false, grade);
    score_grade(problem_, grade, aggregator_of(problem_, tools_.builder, tools_.runner));
    // A task may compile for each test.
    if (grade.verdict == Verdict::compile_error) grade.compile_log += grade.first_failure()->message;
  } else if (contains_any(compilation.log,
                          tools_.registry.languages.at(submission.language).too_large_to_link)) {
    fail_as_too_large(options.events, grade);
    score_grade(problem_, grade, aggregator_of(problem_, tools_.builder, tools_.runner));
  } else {
    grade.verdict = Verdict::compile_error;
    grade.score = 0;
    for (CheckResult& check : grade.checks) check.score = 0;
  }
  const bool never_ran_well = std::ranges::all_of(grade.tests, [](const TestResult& test) {
    return test.verdict == Verdict::runtime_error || test.verdict == Verdict::skipped;
  });
  if (never_ran_well && is_failure(grade.verdict) && refusal_is_absent)
    grade.diagnosis = diagnose_language(submission, tools_.registry);
  return {std::move(grade), run.finish()};
}

Limits Judge::limits(std::chrono::seconds max_age) const {
  Limits limits = problem_.limits;
  if (problem_.time_multiple) limits.time = reference_time().limit(max_age);
  return limits;
}

bool Judge::has_limit_grown(const Judgement& judgement, const JudgeOptions& options) const {
  const Grade& grade = judgement.grade;
  return problem_.time_multiple && !options.time_limit && judgement.tests_run > 0 &&
         std::ranges::count(grade.tests, Verdict::time_limit, &TestResult::verdict) > 0 &&
         tools_.registry.languages.at(grade.language).limits_for(limits({})).time.count() >
             grade.time_limit_ms;
}

ReferenceTime& Judge::reference_time() const {
  const TestRunner& runner = test_runner();
  const std::lock_guard lock(mutex_);
  if (reference_time_) return *reference_time_;
  const std::string build =
      tools_.builder.key_of(recipe_for(problem_.search.reference.value(), problem_.build));
  return reference_time_.emplace(problem_, build + runner.conditions(), tools_.results,
                                 [this](const TestCase& test) { return time_reference(test); });
}

Milliseconds Judge::time_reference(const TestCase& test) const {
  const Program reference = tools_.builder.build_tool(
      recipe_for(problem_.search.reference.value(), problem_.build), "reference solver");
  Limits limits = reference.language->limits_for(problem_.limits);
  limits.time = std::max<Milliseconds>(limits.time, std::chrono::minutes(1));
  limits.memory_bytes = std::max(2 * limits.memory_bytes, 1 * kGiB);
  std::atomic<bool> known_to_block = false;
  const TestResult result = test_runner().run(reference, test, {limits, false}, known_to_block).result;
  // A wrong answer is for `verify` to report. It still took the time that the work takes.
  if (result.verdict != Verdict::accepted && result.verdict != Verdict::wrong_answer)
    throw std::runtime_error(
        fmt::format("timing the reference solver on test {}: {}", test.name, result.message));
  return Milliseconds(result.time_ms);
}

SubmissionRun Judge::start(const Submission& submission, const JudgeOptions& options) const {
  Limits limits = options.time_limit ? problem_.limits : this->limits();
  limits.time = options.time_limit.value_or(limits.time);
  return {recipe_for(submission, problem_.build),
          tools_.registry.languages.at(submission.language).limits_for(limits),
          options.reuse,
          options.built,
          test_runner(),
          tools_.builder,
          tools_.results};
}

void Judge::run_checks(const Submission& submission, bool before_build, Grade& grade) const {
  const auto run_test = [this](const Program& program, const TestCase& test, const Limits& limits) {
    std::atomic<bool> known_to_block = false;
    const TemporaryFile output = tools_.runner.temporary();
    TestRunner::Outcome outcome =
        test_runner().attempt(program, test, output.path(), {limits, false}, known_to_block);
    return CheckInput::Run{outcome.result.verdict, std::move(outcome.errors)};
  };
  for (const CheckSettings& check : problem_.checks) {
    const CheckType& type = type_of(check);
    if (type.before_build != before_build) continue;
    const std::string fault =
        type.find_fault({submission, check.settings, problem_, tools_.registry, tools_.builder, tools_.runner,
                         run_test, [this] { return limits(); }});
    const double points = check.points.value_or(0);
    grade.checks.push_back({check.type, fault.empty(), fault.empty() ? points : 0, points, printable(fault)});
  }
}

Program Judge::build(const Submission& submission) const {
  return tools_.builder.build(recipe_for(submission, problem_.build));
}

std::optional<std::vector<TestResult>> Judge::run_tests(const Submission& submission,
                                                        const std::vector<TestCase>& tests,
                                                        const JudgeOptions& options) const {
  SubmissionRun run = start(submission, options);
  std::optional<std::vector<TestResult>> results;
  if (run.compile().succeeded) results.emplace();
  for (auto test = tests.begin(); results && test != tests.end(); ++test) {
    TestResult& result = results->emplace_back(run.run(*test));
    result.name = test->name;
    if (result.verdict == Verdict::judge_error)
      throw std::runtime_error("test " + result.name + ": " + result.message);
    if (is_failure(result.verdict) && !options.run_all) break;
  }
  run.finish();
  return results;
}

Trial Judge::run_input(const Program& program, Input input) const {
  const TemporaryFile input_file = tools_.runner.temporary();
  const TemporaryFile answer_file = tools_.runner.temporary();
  const TemporaryFile output = tools_.runner.temporary();
  write_file(input_file.path(), input.text);
  if (input.answer) write_file(answer_file.path(), *input.answer);
  TestCase test = input.like != nullptr ? *input.like : problem_.tests.back();
  test.input = {.path = input_file.path()};
  test.writes.clear();
  test.answer = {.path = input.answer ? answer_file.path() : fs::path()};

  TestRun::Options options{
      input.quick_limit ? program.language->limits_for(problem_.limits) : limits_for(program),
      !input.quick_limit};
  options.limits.time = input.quick_limit.value_or(options.limits.time);
  std::atomic<bool> known_to_block = false;
  TestRunner::Outcome outcome = test_runner().attempt(program, test, output.path(), options, known_to_block);
  return {std::move(input.text), input.answer.value_or(""), start_of(output.path()),
          std::move(outcome.result), std::move(outcome.errors)};
}

Trial Judge::try_test(const Program& program, const TestCase& test) const {
  const TemporaryFile output = tools_.runner.temporary();
  std::atomic<bool> known_to_block = false;
  TestRunner::Outcome outcome =
      test_runner().attempt(program, test, output.path(), {limits_for(program), false}, known_to_block);
  return {start_of(test.input.path), start_of(test.answer.path), start_of(output.path()),
          std::move(outcome.result), std::move(outcome.errors)};
}

std::vector<CheckResult> Judge::check_sources(const Submission& submission) const {
  Grade grade;
  run_checks(submission, true, grade);
  return grade.checks;
}

std::string Judge::fingerprint(const Submission& submission) const {
  return hash_of_parts({problem_.version, test_runner().conditions(),
                        tools_.builder.key_of(recipe_for(submission, problem_.build))});
}

const TestRunner& Judge::test_runner() const {
  const std::lock_guard lock(mutex_);
  if (!test_runner_) test_runner_.emplace(problem_, tools_.registry.checkers, tools_.builder, tools_.runner);
  return *test_runner_;
}

}  // namespace grader
