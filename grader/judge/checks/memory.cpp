// The check for leaks, overruns and undefined behaviour: a second build, under sanitizers, on the smaller
// tests.
#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "build/program.h"
#include "build/recipe.h"
#include "core/bundled.h"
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
/// What the language's harness builds, to be loaded into the program.
constexpr const char* kLeakLibrary = "leak-check.so";

std::string find_memory_fault(const CheckInput& input) {
  if (!input.language().harnesses.contains("memory")) return "";
  const Program runtime = input.builder.build_tool(
      {.sources = input.language().self_test_program(), .harness = "memory"}, "memory check");
  const Harness& harness = runtime.language->harness;
  Recipe recipe = recipe_for(input.submission, input.problem.build);
  recipe.flags = concatenated(recipe.flags, harness.flags);
  recipe.dropped_flags = harness.dropped_flags;
  Program program = input.builder.build_tool(recipe, "submission, under the memory check,");
  Toolchain toolchain = *program.toolchain;
  toolchain.environment =
      concatenated(runtime.toolchain->environment, {std::string("LD_PRELOAD=./") + kLeakLibrary});
  program.toolchain = &toolchain;

  Limits limits = program.language->limits_for(input.problem.limits);
  limits.time = 5 * limits.time;
  limits.memory_bytes = 3 * limits.memory_bytes + 512 * kMiB;
  std::vector<TestCase> tests = input.problem.tests;
  std::ranges::stable_sort(tests, {}, [](const TestCase& test) { return fs::file_size(test.input.path); });
  tests.resize(std::min(tests.size(), kMaxTestsUnderSanitizers));
  for (TestCase& test : tests) {
    test.files[kLeakLibrary] = {.path = runtime.build.value().files / kLeakLibrary};
    const CheckInput::Run outcome = input.run_test(program, test, limits);

    if (contains_any(outcome.errors, {"error while loading shared libraries", "Shadow memory range",
                                      "ReserveShadowMemoryRange", "cannot be preloaded"}))
      throw std::runtime_error("the memory check cannot run here: " + last_lines(outcome.errors));
    const std::string fault = memory_fault_in(outcome.errors, recipe.sources.files);
    if (!fault.empty()) return fault + (test.visible ? " (test " + test.name + ")" : "");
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
