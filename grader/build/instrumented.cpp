#include "build/instrumented.h"

#include <optional>
#include <stdexcept>
#include <string>

#include "build/program.h"
#include "build/recipe.h"
#include "core/strings.h"
#include "io/text.h"
#include "language/language.h"
#include "language/toolchain.h"

namespace grader {

std::optional<Program> build_instrumented(Recipe recipe, const std::string& harness, Builder& builder) {
  const Language& language = builder.language_under(recipe.sources.language, "");
  if (!language.harnesses.contains(harness)) return std::nullopt;
  const Language& watcher = *language.harnesses.at(harness);
  const Toolchain& tools = builder.toolchain(watcher);
  Instruments instruments{tools.run, tools.environment, tools.visible};
  if (!watcher.compile.empty() || !watcher.harness.files.empty()) {
    instruments.libraries =
        builder.build_tool({.sources = language.self_test_program(), .harness = harness}, watcher.name).build;
  }
  recipe.flags = concatenated(recipe.flags, watcher.harness.flags);
  recipe.dropped_flags = watcher.harness.dropped_flags;
  disarm_switches(recipe.sources.files, watcher.harness);
  Program program = builder.build_tool(recipe, "program, as " + watcher.name + ",");
  program.instruments = std::move(instruments);
  return program;
}

void require_instruments_ran(const std::string& errors) {
  if (contains_any(errors, {"error while loading shared libraries", "Shadow memory range",
                            "ReserveShadowMemoryRange", "cannot be preloaded"}))
    throw std::runtime_error("the sanitizers cannot run here: " + last_lines(errors));
}

void disarm_switches(std::vector<SourceFile>& files, const Harness& harness) {
  if (!harness.manifest) return;
  for (const auto& [expression, replacement] : (*harness.manifest)["switches"].entries()) {
    for (SourceFile& file : files) {
      if (file.owner == SourceFile::Owner::student && !file.is_data)
        file.text = replace_matches(expression, file.text, replacement.text_or(""));
    }
  }
}

}  // namespace grader
