#include "author/harden.h"

#include <fmt/core.h>

#include "author/folder_update.h"
#include "core/scoring.h"
#include "io/parallel.h"
#include "judge/judge.h"
#include "problem/manifest.h"
#include "problem/test_files.h"

namespace grader {
namespace {

using Fate = Hardening::Fate;

/// The same tests, smallest first, arranged so that judging stops at the first failure.
Problem strict_version_of(Problem problem) {
  const std::vector<double> worths = test_worths(problem);
  problem.groups = {{.name = "all",
                     .points = 1,
                     .test_points = std::ranges::max(worths),
                     .partial_scores = PartialScores::unbounded}};
  for (TestCase& test : problem.tests) test.group = 0;
  std::ranges::stable_sort(problem.tests, {},
                           [](const TestCase& test) { return fs::file_size(test.input.path); });
  return problem;
}

Grade judged(Runner& runner, const Problem& problem, const Mutant& suspect) {
  Grade grade = judge(runner, problem, suspect.program, {.reuse = Reuse::results}).grade;
  if (!grade.score) throw std::runtime_error(suspect.name + ": " + grade.message);
  return grade;
}

/// Beside the scoring test that is nearest above it in size, since groups go by size. A package's groups
/// have bounds of their own, and the input is known to fit only the last.
std::string name_for(const Descriptor& descriptor, const Problem& problem, std::size_t bytes,
                     const Strings& taken) {
  const TestCase* neighbour = nullptr;
  const auto distance = [&](const TestCase& test) {
    const std::uintmax_t size = fs::file_size(test.input.path);
    return std::pair(size < bytes, size < bytes ? bytes - size : size - bytes);
  };
  for (const TestCase& test : problem.tests) {
    if (test.visible || problem.groups[test.group].points == 0) continue;
    if (neighbour == nullptr || descriptor.package || distance(test) < distance(*neighbour))
      neighbour = &test;
  }
  const fs::path folder = neighbour == nullptr ? "secret" : fs::path(neighbour->name).parent_path();
  for (int number = 1;; ++number) {
    std::string name = folder / fmt::format("hardened-{}", number);
    if (contains(taken, name)) continue;
    if (has_group_for(descriptor, name)) return name;
    throw InputError(fmt::format(
        "a new test would be named {}, and no group's 'tests' take that name; add it to one", name));
  }
}

/// Takes the input that catches the most, again and again.
void choose_tests(const Descriptor& descriptor, Oracle& oracle, const std::vector<Mutant>& suspects,
                  const std::map<std::size_t, Trial>& found, Hardening& hardening) {
  const Problem& problem = oracle.problem();
  std::vector<const Trial*> inputs;
  inputs.reserve(found.size());
  for (const auto& [suspect, trial] : found) inputs.push_back(&trial);
  std::ranges::stable_sort(inputs, {}, [](const Trial* trial) { return trial->input.size(); });
  std::vector<std::set<std::size_t>> catches(inputs.size());
  for (const auto& entry : found) {
    const Program program = oracle.runner().compile_tool(
        with_included(suspects[entry.first].program, problem.sources), "program");
    for_each_index(inputs.size(), oracle.runner().sandbox().slots(), [&](std::size_t i) {
      const auto fails = [&] {
        const Verdict verdict = run_trial(oracle, program, inputs[i]->input, inputs[i]->expected,
                                          program.language->limits_for(problem.limits).time)
                                    .result.verdict;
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

Hardening harden(const Descriptor& descriptor, const Problem& problem, const std::vector<Mutant>& suspects,
                 SearchOptions options, Runner& runner, const std::function<void(std::size_t)>& progress) {
  const Problem strict = strict_version_of(problem);
  if (const Grade grade = judged(runner, strict, {"the reference solver", problem.search.reference.value()});
      grade.verdict != Verdict::accepted) {
    throw InputError(fmt::format("the reference solver itself gets {}; run `grader verify` first",
                                 code_of(grade.verdict)));
  }
  Oracle oracle(runner, problem);
  const InputSource source(runner, problem.search);
  options.any_size = true;
  options.suspect_tests = Strings();
  Hardening hardening{std::vector<Hardening::Suspect>(suspects.size())};
  std::map<std::size_t, Trial> found;
  std::mutex mutex;
  std::size_t done = 0;
  for_each_index(suspects.size(), runner.sandbox().slots(), [&](std::size_t i) {
    Hardening::Suspect& suspect = hardening.suspects[i] = {suspects[i].name};
    const Grade grade = judged(runner, strict, suspects[i]);
    std::optional<Trial> trial;
    if (const TestResult* failure = grade.first_failure()) {
      suspect = {suspect.name, Fate::caught_already, failure->name};
    } else if (grade.verdict == Verdict::compile_error) {
      suspect.fate = Fate::does_not_compile;
    } else {
      trial =
          search(oracle, source,
                 runner.compile_tool(with_included(suspects[i].program, problem.sources), "program"), options)
              .found;
    }
    const std::lock_guard lock(mutex);
    if (trial) {
      suspect.fate = Fate::newly_caught;
      found[i] = std::move(*trial);
    }
    progress(++done);
  });
  choose_tests(descriptor, oracle, suspects, found, hardening);
  return hardening;
}

void write_new_tests(const Descriptor& descriptor, const Hardening& hardening, Runner& runner) {
  if (hardening.tests.empty()) return;
  const StateFolder& state = runner.state();
  std::optional<Manifest> manifest = read_manifest(descriptor.testdata);
  std::vector<FileChange> changes;
  for (const Hardening::NewTest& test : hardening.tests) {
    const Blob input = state.store_blob(test.input);
    const Blob answer = state.store_blob(test.answer);
    changes.insert(changes.end(), {{test.name + ".ans", answer.path}, {test.name + ".in", input.path}});
    if (manifest) manifest->tests[test.name] = {input.hash, answer.hash};
  }
  if (manifest) changes.push_back({kManifestName, state.store_blob(manifest_text(*manifest)).path});
  update_folder(descriptor.testdata, changes);
}

}  // namespace grader
