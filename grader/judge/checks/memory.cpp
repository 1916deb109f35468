// The check for leaks, overruns and undefined behaviour: a second build, under sanitizers, on the smaller
// tests.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "build/instrumented.h"
#include "build/program.h"
#include "build/recipe.h"
#include "core/bundled.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "judge/checks/memory_report.h"
#include "language/language.h"
#include "language/toolchain.h"
#include "plugin/registry.h"

namespace grader {

namespace {

constexpr std::size_t kMaxTestsUnderSanitizers = 30;

std::string find_memory_fault(const CheckInput& input) {
  const Recipe recipe = recipe_for(input.submission, input.problem.build);
  const std::optional<Program> program = build_instrumented(recipe, "memory", input.builder);
  if (!program) return "";
  Limits limits = program->language->limits_for(input.limits());
  limits.time = 5 * limits.time;
  limits.memory_bytes *= 2;
  std::vector<TestCase> tests = input.problem.tests;
  std::ranges::stable_sort(tests, {}, [](const TestCase& test) { return fs::file_size(test.input.path); });
  tests.resize(std::min(tests.size(), kMaxTestsUnderSanitizers));
  for (const TestCase& test : tests) {
    const CheckInput::Run outcome = input.run_test(*program, test, limits);
    require_instruments_ran(outcome.errors);
    if (const std::optional<Diagnosis> fault = memory_fault_in(outcome.errors, recipe.sources.files))
      return fault->text() + (test.visible ? " (test " + test.name + ")" : "");
    // Larger tests would take as long.
    if (outcome.verdict == Verdict::time_limit) break;
  }
  return "";
}

const Bundled<CheckType> kMemoryCheck({.name = "memory",
                                       .read = [](const Yaml&, const Registry&) { return Settings(); },
                                       .find_fault = find_memory_fault});

}  // namespace

}  // namespace grader
