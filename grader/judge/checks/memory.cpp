// The check for leaks, overruns, undefined behaviour and reads of uninitialised memory: further builds, under
// sanitizers and under valgrind, on the smaller tests.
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
#include "judge/tasks/recipes.h"
#include "language/language.h"
#include "language/places.h"
#include "language/toolchain.h"
#include "plugin/registry.h"

namespace grader {

namespace {

constexpr std::size_t kMaxTestsUnderSanitizers = 30;

/// Valgrind takes about a second to start.
constexpr std::size_t kMaxTestsUnderValgrind = 4;
/// What the memory harness prints once it has looked for leaks.
constexpr const char* kLeakCheckEnd = "LeakCheck ended";

std::string find_fault_under(const std::string& harness, std::size_t max_tests, const CheckInput& input) {
  const Recipe recipe = recipe_for(input.submission, input.problem, input.builder);
  const std::optional<Program> program = build_instrumented(recipe, harness, input.builder);
  if (!program) return "";
  Limits limits = program->language->limits_for(input.limits());
  limits.time = 5 * limits.time + std::chrono::seconds(2);
  limits.memory_bytes *= 2;
  for (const TestCase& test : smallest_tests(input.problem, max_tests)) {
    const CheckInput::Run outcome = input.run_test(*program, test, limits);
    require_instruments_ran(outcome.errors);
    if (const std::optional<Diagnosis> fault = memory_fault_in(outcome.errors, recipe.sources.files))
      return test.visible ? fault->text() + " (test " + test.name + ")"
                          : from_hidden_test(*fault, recipe.sources.files).text();
    if (harness == "memory" && outcome.verdict == Verdict::accepted &&
        !contains(outcome.errors, kLeakCheckEnd))
      return "the program ends in a way that skips the search for leaks, such as _exit or quick_exit";
    // Larger tests would take as long.
    if (outcome.verdict == Verdict::time_limit) break;
  }
  return "";
}

std::string find_memory_fault(const CheckInput& input) {
  const std::string fault = find_fault_under("memory", kMaxTestsUnderSanitizers, input);
  return fault.empty() ? find_fault_under("uninitialised", kMaxTestsUnderValgrind, input) : fault;
}

const Bundled<CheckType> kMemoryCheck({.name = "memory",
                                       .harness = "memory",
                                       .read = [](const Yaml&, const Registry&) { return Settings(); },
                                       .find_fault = find_memory_fault});

}  // namespace

}  // namespace grader
