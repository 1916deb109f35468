#include "prepare/made_tests.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "build/program.h"
#include "build/recipe.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/parallel.h"
#include "judge/tasks/recipes.h"
#include "prepare/test_set.h"
#include "problem/descriptor.h"
#include "problem/snapshot_json.h"

namespace grader {

namespace {

/// Calls `make` unless the cache still has all that it gave under that key.
std::vector<Blob> remembered(const std::string& key, const JudgeTools& tools,
                             const std::function<std::vector<Blob>()>& make) {
  const Strings hashes = split_words(tools.results.find(key).value_or(""));
  std::vector<Blob> blobs;
  for (const std::string& hash : hashes) {
    if (std::optional<Blob> blob = tools.blobs.find(hash)) blobs.push_back(std::move(*blob));
  }
  if (!blobs.empty() && blobs.size() == hashes.size()) return blobs;
  std::string record;
  for (const Blob& blob : blobs = make()) record += blob.hash + " ";
  tools.results.store(key, record);
  return blobs;
}

/// The input, and then standard error.
std::vector<Blob> run_maker(const TestFiles& test, const JudgeTools& tools) {
  const TestMaker& maker = test.maker.value();
  const Recipe recipe{maker.program, maker.flags};
  const std::string key =
      hash_of_parts({"made test", tools.builder.key_of(recipe), hash_of_parts(maker.arguments),
                     maker.input.empty() ? "" : read_test_file(maker.input)});
  return remembered(key, tools, [&]() -> std::vector<Blob> {
    const Program generator = tools.builder.build_tool(recipe, "generator");
    sandbox::Command command = generator.command(kToolLimits, maker.arguments);
    command.input = maker.input;
    // The sandbox keeps only a part of standard error.
    if (maker.prints_answer)
      command.argv = concatenated({"/bin/sh", "-c", R"(exec "$@" 2>.answer)", "sh"}, command.argv);
    command.limits.file_bytes = kMaxTestBytes;
    const TemporaryFile left = tools.runner.temporary();
    keep_files_in(left.path(), command);
    const Runner::Captured run = tools.runner.capture(command);
    if (!run.failure.empty())
      throw std::runtime_error(fmt::format("test {}: the generator {}", test.name, run.failure));
    return {tools.blobs.store(run.output), tools.blobs.store(read_or_empty(left.path() / ".answer"))};
  });
}

void make_missing_answers(Descriptor& problem, const Submission& solver, const JudgeTools& tools) {
  const auto lacks_answer = [](const TestFiles& test) { return !fs::exists(test.answer); };
  if (std::ranges::none_of(problem.tests, lacks_answer)) return;
  const std::vector<Blob> inputs = make_inputs(problem, tools);
  Strings parts{"made answers", tools.builder.key_of(recipe_for(solver, problem, tools.builder)),
                version_of(problem.task, problem.checking)};
  std::ranges::transform(inputs, std::back_inserter(parts), &Blob::hash);
  const std::vector<Blob> answers =
      remembered(hash_of_parts(parts), tools, [&] { return make_answers(problem, solver, inputs, tools); });
  for (std::size_t i = 0; i < answers.size(); ++i) {
    if (lacks_answer(problem.tests[i])) problem.tests[i].answer = answers[i].path;
  }
  problem.also_hold(std::make_shared<std::vector<Blob>>(answers));
}

}  // namespace

Descriptor with_made_tests(Descriptor problem, const JudgeTools& tools) {
  const auto made = std::make_shared<std::vector<std::vector<Blob>>>(problem.tests.size());
  const bool has_makers =
      std::ranges::any_of(problem.tests, [](const TestFiles& test) { return test.maker.has_value(); });
  for_each_index(has_makers ? problem.tests.size() : 0, tools.runner.slots(), [&](std::size_t i) {
    TestFiles& test = problem.tests[i];
    if (!test.maker) return;
    const std::vector<Blob>& blobs = (*made)[i] = run_maker(test, tools);
    if (test.input == kNoInput) test.input = blobs[0].path;
    if (test.maker->prints_answer && test.answer == kNoInput) test.answer = blobs[1].path;
    test.maker.reset();
  });
  problem.also_hold(made);
  if (const std::optional<Submission> solver = std::exchange(problem.answer_maker, std::nullopt))
    make_missing_answers(problem, *solver, tools);
  return problem;
}

}  // namespace grader
