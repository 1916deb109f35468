#include "author/harden.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>

#include "author/folder_update.h"
#include "build/program.h"
#include "core/error.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/submission_run.h"
#include "problem/manifest.h"

namespace grader {
namespace {

using Outcome = Hardening::Outcome;

/// The result on the first of the tests that the program fails, or on the last; nothing if it does not
/// compile.
std::optional<TestResult> deciding_result(const Judge& judge, const std::vector<TestCase>& tests,
                                          const Mutant& suspect) {
  try {
    const auto results = judge.run_tests(suspect.program, tests, {.reuse = Reuse::results});
    return results ? std::optional(results->back()) : std::nullopt;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(suspect.name + ": " + error.what());
  }
}

/// Beside the scoring test that is nearest above it in size, since groups go by size. Where groups
/// have bounds of their own, beside the last.
std::string name_for(const Descriptor& descriptor, const Problem& problem, std::size_t bytes,
                     const Strings& taken) {
  const TestCase* neighbour = nullptr;
  const auto distance = [&](const TestCase& test) {
    const std::uintmax_t size = fs::file_size(test.input.path);
    return std::pair(size < bytes, size < bytes ? bytes - size : size - bytes);
  };
  for (const TestCase& test : problem.tests) {
    if (test.visible || problem.groups[test.group].points == 0) continue;
    if (neighbour == nullptr || descriptor.authoring.groups_have_own_bounds ||
        distance(test) < distance(*neighbour))
      neighbour = &test;
  }
  const fs::path folder = neighbour == nullptr ? "secret" : fs::path(neighbour->name).parent_path();
  for (int number = 1;; ++number) {
    std::string name = folder / fmt::format("hardened-{}", number);
    if (contains(taken, name)) continue;
    if (matches_any(descriptor.authoring.grouped_names, name)) return name;
    throw InputError(fmt::format(
        "a new test would be named {}, and no group's 'tests' take that name; add it to one", name));
  }
}

/// Takes the input that catches the most, again and again.
void choose_tests(const Descriptor& descriptor, const Judge& judge, const std::vector<Mutant>& suspects,
                  const std::map<std::size_t, Trial>& found, int threads, Hardening& hardening) {
  const Problem& problem = judge.problem();
  std::vector<const Trial*> inputs;
  inputs.reserve(found.size());
  for (const auto& [suspect, trial] : found) inputs.push_back(&trial);
  std::ranges::stable_sort(inputs, {}, [](const Trial* trial) { return trial->input.size(); });
  std::vector<std::set<std::size_t>> catches(inputs.size());
  for (const auto& entry : found) {
    const Program program = judge.build(suspects[entry.first].program);
    const Milliseconds limit = judge.limits_for(program).time;
    for_each_index(inputs.size(), threads, [&](std::size_t i) {
      const auto fails = [&] {
        const Verdict verdict =
            judge.run_input(program, {inputs[i]->input, inputs[i]->expected, nullptr, limit}).result.verdict;
        return verdict == Verdict::wrong_answer || verdict == Verdict::runtime_error;
      };
      // Twice, so that no test rests on a failure that comes and goes.
      int failures = inputs[i] == &entry.second ? 2 : 0;
      while (failures < 2 && fails()) ++failures;
      if (failures == 2) catches[i].insert(entry.first);
    });
  }

  Strings taken;
  for (const TestCase& test : problem.tests) taken.push_back(test.name);
  while (!catches.empty()) {
    const auto best = std::ranges::max_element(catches, {}, &std::set<std::size_t>::size);
    if (best->empty()) break;
    const Trial& trial = *inputs[best - catches.begin()];
    taken.push_back(name_for(descriptor, problem, trial.input.size(), taken));
    hardening.tests.push_back({taken.back(), trial.input, trial.expected});
    for (const std::set<std::size_t> caught = *best; const std::size_t suspect : caught) {
      hardening.suspects[suspect].test = taken.back();
      for (std::set<std::size_t>& each : catches) each.erase(suspect);
    }
  }
}

}  // namespace

Hardening harden(const Descriptor& descriptor, const Judge& judge, const std::vector<Mutant>& suspects,
                 SearchOptions options, const JudgeTools& tools,
                 const std::function<void(std::size_t)>& progress) {
  std::vector<TestCase> smallest_first = judge.problem().tests;
  std::ranges::stable_sort(smallest_first, {},
                           [](const TestCase& test) { return fs::file_size(test.input.path); });
  const auto own = deciding_result(judge, smallest_first,
                                   {"the reference solver", judge.problem().search.reference.value()});
  if (!own || own->verdict != Verdict::accepted) {
    throw InputError(fmt::format("the reference solver itself gets {}; run `grader verify` first",
                                 code_of(own ? own->verdict : Verdict::compile_error)));
  }
  SearchSpace space(judge, tools.builder, tools.runner);
  options.any_size = true;
  options.suspect_tests = Strings();
  Hardening hardening{std::vector<Hardening::Suspect>(suspects.size())};
  std::map<std::size_t, Trial> found;
  std::mutex mutex;
  std::size_t done = 0;
  for_each_index(suspects.size(), tools.runner.slots(), [&](std::size_t i) {
    Hardening::Suspect& suspect = hardening.suspects[i] = {suspects[i].name};
    const std::optional<TestResult> result = deciding_result(judge, smallest_first, suspects[i]);
    std::optional<Trial> trial;
    if (!result) {
      suspect.outcome = Outcome::does_not_compile;
    } else if (is_failure(result->verdict)) {
      suspect = {suspect.name, Outcome::caught_already, result->name};
    } else {
      trial = search_for_failure(space, judge.build(suspects[i].program), options).found;
    }
    const std::lock_guard lock(mutex);
    if (trial) {
      suspect.outcome = Outcome::newly_caught;
      found[i] = std::move(*trial);
    }
    progress(++done);
  });
  choose_tests(descriptor, judge, suspects, found, tools.runner.slots(), hardening);
  return hardening;
}

void write_new_tests(const Descriptor& descriptor, const Hardening& hardening, const BlobCache& blobs) {
  if (hardening.tests.empty()) return;
  std::optional<Manifest> manifest = read_manifest(descriptor.testdata);
  std::vector<FileChange> changes;
  for (const Hardening::NewTest& test : hardening.tests) {
    const Blob input = blobs.store(test.input);
    const Blob answer = blobs.store(test.answer);
    changes.insert(changes.end(), {{test.name + ".ans", answer}, {test.name + ".in", input}});
    if (manifest) manifest->tests[test.name] = {input.hash, answer.hash};
  }
  if (manifest) changes.push_back({kManifestName, blobs.store(manifest_text(*manifest))});
  update_folder(descriptor.testdata, changes);
}

std::vector<Hardening::NewTest> tests_from(const Descriptor& descriptor, const Judge& judge,
                                           const Strings& inputs) {
  SearchSpace space(judge, judge.tools().builder, judge.tools().runner);
  Strings taken;
  for (const TestCase& test : judge.problem().tests) taken.push_back(test.name);
  std::vector<Hardening::NewTest> tests;
  for (const std::string& input : inputs) {
    if (space.tests.has(input) || std::ranges::count(tests, input, &Hardening::NewTest::input) > 0) continue;
    const ReferenceRuns::Answer answer = space.answers.answer_to(input);
    if (!answer.obstacle.empty())
      throw InputError(fmt::format("'{}' cannot be a test: {}", excerpt(input), answer.obstacle));
    taken.push_back(name_for(descriptor, judge.problem(), input.size(), taken));
    tests.push_back({taken.back(), input, answer.text});
  }
  return tests;
}

}  // namespace grader
