#include "build/builder.h"

#include <fmt/format.h>

#include <chrono>
#include <stdexcept>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/text.h"
#include "language/entry_point.h"

namespace grader {

Builder::Builder(const PluginTable<Language>& languages, const Runner& runner, FolderCache& builds,
                 const UseCounter& header_uses, const BuildOptions& options)
    : languages_(languages),
      runner_(runner),
      toolchains_(options.tools, options.root),
      compiler_(runner, builds, header_uses, options) {}

Program Builder::build(const Recipe& recipe, bool reuse) {
  const Language& language = language_under(recipe.sources.language, recipe.harness);
  Program program{&language, &toolchains_.of(language)};
  try {
    if (!recipe.refusal.empty()) throw InputError(recipe.refusal);
    for (const SourceFile& file : recipe.sources.files) {
      if (names_collide(file.name, std::string(kHarnessFolder)))
        throw InputError(fmt::format("{}: the name {} is reserved", file.name, kHarnessFolder));
    }
    program.layout = lay_out(recipe.sources, language, recipe.is_part());
  } catch (const InputError& error) {
    program.log = fmt::format("{}error: {}\n", recipe.notes, error.what());
    return program;
  }
  compiler_.compile(recipe, {.reuse = reuse}, program);
  if (!program.build) self_test(language, true);
  program.variants = std::make_shared<ProgramVariants>(recipe);
  return program;
}

const Program& Builder::variant_of(const Program& program, const std::string& name,
                                   const std::function<void(Recipe&)>& change) {
  ProgramVariants& variants = *program.variants;
  const std::lock_guard lock(variants.mutex);
  if (const auto known = variants.by_name.find(name); known != variants.by_name.end()) return known->second;
  Recipe recipe = variants.recipe;
  change(recipe);
  Program variant = build_tool(recipe, "program, with the " + name + " files,");
  variant.instruments = program.instruments;
  return variants.by_name[name] = std::move(variant);
}

Program Builder::build_tool(const Recipe& recipe, const std::string& role) {
  Program program = build(recipe);
  if (!program.build)
    throw CompileFailure(fmt::format("the {} does not compile:\n{}", role,
                                     trim(recipe.harness.empty() || program.raw_log.empty()
                                              ? program.log
                                              : first_lines(printable(program.raw_log), 40))));
  return program;
}

std::string Builder::key_of(const Recipe& recipe) {
  return build_key(recipe, toolchain(language_under(recipe.sources.language, recipe.harness)));
}

const Language& Builder::language_under(const std::string& language, const std::string& harness) const {
  const Language& itself = languages_.at(language);
  if (harness.empty()) return itself;
  if (!itself.harnesses.contains(harness))
    throw std::runtime_error(fmt::format("no plugin here gives {} the harness '{}'", itself.name, harness));
  return *itself.harnesses.at(harness);
}

void Builder::self_test(const Language& variant, bool compiler_too) {
  const Language& language = languages_.at(variant.id);
  const auto broken = [&](const std::string& detail) {
    return std::runtime_error(
        fmt::format("{} fails its self-test{}: {}", language.name,
                    language.installation.package.empty()
                        ? ""
                        : " (is the package " + language.installation.package + " installed?)",
                    detail));
  };
  const Recipe recipe{language.self_test_program()};
  Program program{&language, &toolchains_.of(language), lay_out(recipe.sources, language)};
  compiler_.compile(recipe, {.reuse = !compiler_too, .shortcuts = false}, program);
  if (!program.build) throw broken(last_lines(program.log));

  const TemporaryFile input = runner_.temporary();
  write_file(input.path(), language.self_test_input + "\n");
  sandbox::Command command =
      program.command(language.limits_for({.time = std::chrono::seconds(10), .output_bytes = kKiB}));
  command.input = input.path();
  const Runner::Captured run = runner_.capture(command);
  if (!run.failure.empty()) throw broken(run.failure);
  if (trim(run.output) != "42")
    throw broken(fmt::format("it printed '{}' as the sum of 20 and 22", excerpt(run.output)));
}

}  // namespace grader
