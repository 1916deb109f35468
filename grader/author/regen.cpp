#include "author/regen.h"

#include <fmt/core.h>

#include "author/test_set.h"
#include "io/hash.h"
#include "judge/jury_runs.h"
#include "judge/snapshot.h"
#include "plugin/sources.h"
#include "problem/manifest.h"

namespace grader {

namespace {

/// A package's answers need not be any solution's output. So one is made where it is missing, and replaced
/// only where the default validator finds that it differs.
RegenPlan plan_package_regen(const Descriptor& problem, Runner& runner) {
  const std::optional<Submission> reference =
      reference_among(usable_jury(problem, runner), problem, runner.registry());
  if (!reference)
    throw InputError(fmt::format("problem {} has no accepted solution to make answers with", problem.id));
  const TestListing listing = list_tests(problem);
  const std::vector<Blob> inputs = make_inputs(problem, listing, runner);
  const std::vector<Blob> answers = make_answers(problem, *reference, listing, inputs, runner);
  RegenPlan plan{.tests = inputs.size()};
  for (std::size_t i = 0; i < inputs.size() && problem.needs_answers(); ++i) {
    const TestFiles& test = listing.tests[i];
    const bool exists = fs::exists(test.answer);
    if (exists && problem.checking.plugin.empty()) continue;
    if (exists) {
      const CheckFiles files{inputs[i].path, runner.state().store_blob(read_test_file(test.answer)).path,
                             answers[i].path,
                             concatenated(problem.checking.arguments, test.checker_arguments)};
      if (runner.registry().checkers.at(problem.checking.plugin).check(files).accepted) continue;
    }
    (exists ? plan.changed : plan.added).push_back(test.name);
    plan.changes.push_back({test.answer.lexically_relative(problem.testdata), answers[i].path});
  }
  return plan;
}

}  // namespace

void require_writable(const Descriptor& problem) {
  if (!problem.archive.empty())
    throw InputError(problem.archive.string() + ": tests cannot be written into an archive; unpack it first");
}

RegenPlan plan_regen(const Descriptor& problem, Runner& runner) {
  hide_problem(problem, runner);
  if (problem.package) return plan_package_regen(problem, runner);
  if (!problem.kit.reference) {
    throw InputError(fmt::format("problem {} has no 'reference' solver to make answers with", problem.id));
  }
  const TestListing listing = list_tests(problem);
  const std::optional<Manifest> old = read_manifest(problem.testdata);
  const std::vector<Blob> inputs = make_inputs(problem, listing, runner);
  if (const Strings invalid = validate_inputs(problem, listing, inputs, runner); !invalid.empty()) {
    throw InputError(join(invalid, "\n"));
  }
  const std::vector<Blob> answers = make_answers(problem, *problem.kit.reference, listing, inputs, runner);

  RegenPlan plan{.tests = listing.tests.size()};
  Manifest manifest{.reference = content_hash(*problem.kit.reference),
                    .generator = problem.generated.empty() ? "" : content_hash(*problem.kit.generator)};
  for (std::size_t i = 0; i < listing.tests.size(); ++i) {
    const TestFiles& test = listing.tests[i];
    Manifest::Test& entry = manifest.tests[test.name] = {inputs[i].hash, answers[i].hash};
    if (test.generated()) entry.arguments = problem.generated.at(test.name);
    const bool exists = fs::exists(test.answer);
    if (exists ? hash_of(read_test_file(test.answer)) == answers[i].hash : !problem.needs_answers()) continue;
    (exists ? plan.changed : plan.added).push_back(test.name);
    plan.changes.push_back({test.answer.lexically_relative(problem.testdata), answers[i].path});
  }
  for (const auto& [name, answer] : listing.orphans) {
    // An answer that regen did not make may be somebody's work.
    if (!old || !old->tests.contains(name))
      throw InputError(answer.string() +
                       ": this answer has no input; add the .in file, or remove the answer");
    plan.removed.push_back(name);
    plan.changes.push_back({answer.lexically_relative(problem.testdata), {}});
  }
  if (old != manifest) {
    plan.manifest_outdated = old.has_value() || !problem.generated.empty();
    plan.changes.insert(plan.changes.begin(),
                        {kManifestName, runner.state().store_blob(manifest_text(manifest)).path});
  }
  return plan;
}

}  // namespace grader
