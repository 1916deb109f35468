#include "course/report/reporter_kind.h"

#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <vector>

#include "build/failure.h"
#include "build/outside_plugin.h"
#include "core/bundled.h"
#include "course/report/reporters.h"
#include "course/report/single_submission.h"
#include "io/text.h"

namespace grader {
namespace {

void run_outside_reporter(const OutsidePlugin& plugin, const LazyBuildTools& tools, const Gradebook& book,
                          const fs::path& folder) {
  const TemporaryFile given = tools.runner().temporary();
  const TemporaryFile kept = tools.runner().temporary();
  write_grades_json(book, given.path());
  fs::create_directory(kept.path());
  const Program program = tools.builder().build_tool({plugin.program}, plugin.role);
  sandbox::Command command = program.command(plugin.limits, {"reports/"});
  command.input = given.path() / "grades.json";
  command.keep_from = "reports";
  command.keep_in = kept.path();
  command.limits.files = 20'000;
  command.limits.file_bytes = 512 * kMiB;
  // Not captured, so that what it prints is part of its complaint.
  if (const sandbox::Result result = tools.runner().run(command); !result.succeeded())
    throw std::runtime_error(
        fmt::format("the {} {}", plugin.role, describe_with_errors(result, command.limits)));

  const std::vector<fs::path> names = files_under(kept.path());
  if (names.empty()) throw std::runtime_error(fmt::format("the {} wrote no file into reports/", plugin.role));
  for (const fs::path& name : names) {
    if (fs::exists(folder / name) || name == "overrides.yaml" || excerpt(name.native(), 1000) != name)
      throw std::runtime_error(fmt::format("the {} may not write '{}'", plugin.role, excerpt(name.native())));
  }
  for (const fs::path& name : names) write_file(folder / name, read_own_file(kept.path() / name));
}

/// Its self-test is a class of one.
void add_reporter(Registry& registry, const Reporter& reporter, const fs::path& origin) {
  const auto self_test = [reporter](const fs::path& folder) {
    const Grade grade{
        .problem = "sum", .language = "c", .verdict = Verdict::accepted, .score = 100, .max_score = 100};
    reporter.write(gradebook_of(grade, "Sum", "student"), folder);
  };
  registry.reporters.add(reporter.name, std::make_shared<Reporter>(reporter), {origin, self_test});
}

}  // namespace

PluginKind reporter_kind(Registry& registry, const LazyBuildTools& tools) {
  for (const Reporter& reporter : Bundled<Reporter>::all()) add_reporter(registry, reporter, {});
  return {
      registry.reporters, [&registry, tools](const fs::path& folder) {
        const OutsidePlugin plugin = load_outside_plugin(registry.reporters.kind(), folder, "", registry);
        add_reporter(registry, {plugin.name, std::bind_front(run_outside_reporter, plugin, tools)}, folder);
      }};
}

}  // namespace grader
