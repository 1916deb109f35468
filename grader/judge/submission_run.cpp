#include "judge/submission_run.h"

#include <fmt/format.h>

#include "io/hash.h"

namespace grader {

SubmissionRun::SubmissionRun(Recipe recipe, const Limits& limits, Reuse reuse, std::optional<Program> built,
                             const TestRunner& test_runner, Builder& builder, const RecordCache& records)
    : recipe_(std::move(recipe)),
      limits_(limits),
      reuse_(reuse),
      test_runner_(test_runner),
      builder_(builder),
      program_(std::move(built)) {
  if (reuse == Reuse::builds) return;
  cache_.emplace(records, builder.key_of(recipe_), reuse == Reuse::results);
  conditions_ = fmt::format("{} {} {} {} {}", test_runner.conditions(), limits.time.count(),
                            limits.memory_bytes, limits.output_bytes, limits.counts_errors);
}

ResultCache::Compilation SubmissionRun::compile() {
  if (const auto known = cache_ ? cache_->compilation() : std::nullopt) return *known;
  if (!program_) program_ = builder_.build(recipe_, reuse_ != Reuse::nothing);
  ResultCache::Compilation compilation{program_->build.has_value(), program_->log};
  if (cache_ && !program_->hit_limit) cache_->remember(compilation);
  return compilation;
}

TestResult SubmissionRun::run(const TestCase& test, const std::stop_token& cancel) {
  const std::string key = cache_ ? key_of(test) : "";
  if (const auto known = cache_ ? cache_->find(key) : std::nullopt) return *known;
  const TestRunner::Outcome outcome =
      test_runner_.run(program(), test, {.limits = limits_, .cancel = cancel}, known_to_block_);
  ++tests_run_;
  if (cache_ && outcome.certain) cache_->remember(key, outcome.result);
  return outcome.result;
}

int SubmissionRun::finish() const {
  if (cache_) cache_->save();
  return tests_run_;
}

const Program& SubmissionRun::program() {
  const std::lock_guard lock(mutex_);
  if (!program_) program_ = builder_.build_tool(recipe_, "submission, which compiled before,");
  test_runner_.prepare();
  return *program_;
}

std::string SubmissionRun::key_of(const TestCase& test) const {
  Strings parts{conditions_,
                test_runner_.conditions_of_group(test.group),
                test.input.hash,
                test.answer.hash,
                hash_of_parts(test.arguments),
                hash_of_parts(test.checker_arguments)};
  for (const auto& [name, blob] : test.files) parts.insert(parts.end(), {name, blob.hash});
  for (const auto& [name, blob] : test.writes) parts.insert(parts.end(), {"/" + name, blob.hash});
  return hash_of_parts(parts);
}

}  // namespace grader
