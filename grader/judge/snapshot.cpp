#include "judge/snapshot.h"

#include <fmt/core.h>

#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/jury_runs.h"
#include "plugin/sources.h"
#include "problem/manifest.h"
#include "problem/snapshot_json.h"
#include "problem/test_files.h"

namespace grader {
namespace {

[[noreturn]] void needs_regen(const Descriptor& problem, const std::string& reason) {
  const std::string remedy =
      problem.kit.reference || problem.package ? "run" : "write the answer, or name a 'reference' and run";
  throw InputError(fmt::format("problem {}: {}; {} `grader regen {}`", problem.id, reason, remedy,
                               problem.folder.string()));
}

void require_current_programs(const Descriptor& problem, const Manifest& manifest) {
  if (problem.kit.reference && content_hash(*problem.kit.reference) != manifest.reference) {
    needs_regen(problem, "the reference solver has changed since the answers were made");
  }
  if (problem.kit.generator && !problem.generated.empty() &&
      content_hash(*problem.kit.generator) != manifest.generator) {
    needs_regen(problem, "the generator has changed since the answers were made");
  }
}

/// Stores the test's files. A generated input that is not stored yet gets its hash but no path.
TestCase read_test(const Descriptor& problem, const TestFiles& files, const Manifest& manifest,
                   const StateFolder& state) {
  const bool has_answer = fs::exists(files.answer);
  if (!has_answer && problem.needs_answers())
    needs_regen(problem, fmt::format("test {} has no answer", files.name));
  TestCase test{.name = files.name,
                .group = files.group,
                .visible = matches_any(problem.visible, files.name),
                .answer = state.store_blob(has_answer ? read_test_file(files.answer) : ""),
                .arguments = files.arguments,
                .checker_arguments = files.checker_arguments};
  for (const auto& [name, path] : files.files)
    test.files[name] = state.store_blob(read_file(path, kMaxTestBytes));
  const auto pinned = manifest.tests.find(files.name);
  const bool is_pinned = pinned != manifest.tests.end();
  if (files.generated()) {
    if (!is_pinned || pinned->second.arguments != problem.generated.at(files.name)) {
      needs_regen(problem, fmt::format("the generator's arguments for {} are new", files.name));
    }
    test.input = state.find_blob(pinned->second.input).value_or(Blob{pinned->second.input});
  } else {
    test.input = state.store_blob(read_test_file(files.input));
  }
  // A test that the manifest does not know was written by hand, and is taken on trust.
  if (is_pinned && test.input.hash != pinned->second.input) {
    needs_regen(problem, fmt::format("the input of {} has changed since its answer was made", files.name));
  }
  if (is_pinned && test.answer.hash != pinned->second.answer) {
    needs_regen(problem, fmt::format("the answer of {} is not the one that the reference gave", files.name));
  }
  return test;
}

void generate_missing_inputs(const Descriptor& problem, std::vector<TestCase>& tests, Runner& runner) {
  if (std::ranges::none_of(tests, [](const TestCase& test) { return test.input.path.empty(); })) return;
  log_debug("generating the inputs of " + problem.id);
  const Program generator = runner.compile_tool(problem.kit.generator.value(), "generator of " + problem.id);
  for_each_index(tests.size(), runner.sandbox().slots(), [&](std::size_t i) {
    TestCase& test = tests[i];
    if (!test.input.path.empty()) return;
    const Blob made = generate_input(generator, test.name, problem.generated.at(test.name), runner);
    if (made.hash != test.input.hash) {
      throw std::runtime_error(
          fmt::format("problem {}: the generator made another input for {} than the pinned one; it must "
                      "print the same on every "
                      "run and machine. Mend it and run `grader regen`",
                      problem.id, test.name));
    }
    test.input = made;
  });
}

/// Only groups with tests are kept, so the tests' indexes are renumbered.
void add_groups(const Descriptor& descriptor, Problem& problem) {
  if (descriptor.package) {
    for (const GroupRule& rule : descriptor.groups) problem.groups.push_back(rule.group);
    return;
  }
  for (TestCase& test : problem.tests) {
    const Group& group = descriptor.groups[test.group].group;
    if (problem.groups.empty() || problem.groups.back().name != group.name) problem.groups.push_back(group);
    test.group = problem.groups.size() - 1;
  }
}

}  // namespace

void hide_problem(const Descriptor& descriptor, Runner& runner) {
  runner.hide(descriptor.folder);
  runner.hide(descriptor.testdata);
}

Problem take_snapshot(const Descriptor& descriptor, Runner& runner) {
  hide_problem(descriptor, runner);
  const TestListing listing = list_tests(descriptor);
  if (!listing.orphans.empty()) {
    throw InputError(
        fmt::format("{}: this answer has no input; add the .in file, or remove the answer (`grader regen` "
                    "removes those that it made)",
                    listing.orphans.begin()->second.string()));
  }
  const std::optional<Manifest> found = read_manifest(descriptor.testdata);
  if (found) require_current_programs(descriptor, *found);
  const Manifest manifest = found.value_or(Manifest());

  Problem problem{.id = descriptor.id,
                  .title = descriptor.title,
                  .limits = descriptor.limits,
                  .checking = descriptor.checking,
                  .sources = descriptor.sources,
                  .search = descriptor.kit};
  problem.tests.resize(listing.tests.size());
  for_each_index(listing.tests.size(), runner.sandbox().slots(), [&](std::size_t i) {
    problem.tests[i] = read_test(descriptor, listing.tests[i], manifest, runner.state());
  });
  generate_missing_inputs(descriptor, problem.tests, runner);

  add_groups(descriptor, problem);
  if (descriptor.package) complete_from_jury(descriptor, runner, problem);
  problem.version = version_of(problem);
  return problem;
}

Blob generate_input(const Program& generator, const std::string& test, const Strings& arguments,
                    Runner& runner) {
  sandbox::Command command = runner.command_for(generator, kToolLimits);
  command.argv = concatenated(command.argv, arguments);
  Runner::Captured run = runner.capture(command);
  if (!run.failure.empty())
    throw std::runtime_error(fmt::format("test {}: the generator {}", test, run.failure));
  return runner.state().store_blob(plain_text(std::move(run.output)));
}

}  // namespace grader
