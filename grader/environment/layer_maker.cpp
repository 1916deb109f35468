#include "environment/layer_maker.h"

#include <fmt/format.h>
#include <sys/file.h>

#include <chrono>
#include <string_view>
#include <thread>

#include "build/failure.h"
#include "core/error.h"
#include "core/units.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "sandbox/process.h"

namespace grader {

extern const std::string_view fetch_base_sh;
extern const std::string_view lend_settings_sh;
extern const std::string_view set_up_sh;

namespace {

constexpr std::chrono::minutes kStepTime(60);

std::string end_of_log(const fs::path& log, std::size_t count) {
  Strings lines = split(trim(read_or_empty(log)), '\n');
  lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(std::min(count, lines.size())));
  for (std::string& line : lines) line = excerpt(line.substr(line.rfind('\r') + 1), 300);
  return join(lines, "\n");
}

[[noreturn]] void fail_step(const BuildStep& step, const std::string& how, const fs::path& log) {
  throw InputError(fmt::format("the environment could not be built: {} {}. The log, {}, ends with:\n{}",
                               step.title, how, log.string(), end_of_log(log, 12)));
}

/// For the grader's own scripts alone.
void run_on_host(std::string_view script, const Strings& arguments, const BuildStep& step,
                 const fs::path& log) {
  const sandbox::Fd output = sandbox::open_path(log, O_WRONLY | O_APPEND);
  sandbox::Process process(concatenated({"/bin/sh", "-c", std::string(script), "sh"}, arguments),
                           {.output = output.get(), .errors = output.get()});
  if (process.wait(kStepTime) != 0) fail_step(step, "failed", log);
}

void write_step(const BuildStep& step, const fs::path& folder) {
  write_file(folder / "set_up.sh", set_up_sh);
  fs::create_directories(folder / "step");
  for (const auto& [name, path] : step.files) {
    fs::create_directories((folder / "step" / name).parent_path());
    fs::copy_file(path, folder / "step" / name);
    fs::permissions(folder / "step" / name, fs::perms(0755));
  }
  for (const auto& [name, text] : step.texts) write_file(folder / "step" / name, text);
  // Archives often lose the bit that makes a script executable.
  fs::permissions(folder, fs::perms(0755));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    fs::permissions(entry, fs::perms(0755));
}

sandbox::Command command_for_step(const BuildStep& step, const SystemRoot& below, const fs::path& work) {
  return {.argv = concatenated(
              {"/bin/sh", "-c", R"(cd program/step && exec /bin/sh ../set_up.sh "$@")", "sh"}, step.command),
          .environment =
              concatenated(concatenated(below.variables, step.variables), {"HOME=/root", "TMPDIR=/tmp"}),
          .view = {.layers = below.layers},
          .program = work / "program",
          .new_layer = work,
          .limits = {.cpu_time = 4 * kStepTime,
                     .wall_time = kStepTime,
                     .memory_bytes = 8 * kGiB,
                     .stack_bytes = 8 * kMiB,
                     .file_bytes = 8 * kGiB,
                     .files = 1'000'000,
                     .open_files = 8192,
                     .processes = 2048}};
}

}  // namespace

Layer make_layer(const BuildStep& step, const std::string& key, const SystemRoot& below,
                 const LayerCache& cache, const Runner& runner) {
  const fs::path log = cache.log_of(key);
  const sandbox::Fd lock = sandbox::open_path(log, O_WRONLY | O_CREAT);
  log_info(fmt::format("building an environment, once: {}; the log is {}", step.title, log.string()));
  sandbox::check(TEMP_FAILURE_RETRY(flock(lock.get(), LOCK_EX)), "lock", log);
  if (std::optional<Layer> anothers = cache.find(key)) return std::move(*anothers);
  fs::resize_file(log, 0);
  const std::jthread progress([&](const std::stop_token& done) {
    while (sleep_unless_stopped(std::chrono::seconds(10), done)) log_info("  " + end_of_log(log, 1));
  });

  const sandbox::OwnedFolder work = runner.scratch().folder();
  const fs::path changes = work.path() / sandbox::kChangesFolder;
  sandbox::Command command = command_for_step(step, below, work.path());
  command.output = log;
  write_step(step, command.program);
  run_on_host(lend_settings_sh, {command.program / "machine"}, step, log);
  if (step.kind == BuildStep::Kind::base) {
    const auto [user, group] = sandbox::layer_owner();
    run_on_host(fetch_base_sh, {command.program / "machine", changes, fmt::format("{}:{}", user, group)},
                step, log);
    fs::create_directory(command.view.layers.emplace_back(work.path() / "nothing"));
  }
  const sandbox::Result result = runner.run(command);
  if (!result.succeeded()) fail_step(step, describe_with_errors(result, command.limits), log);
  for (const std::string& line : split(read_or_empty(log), '\n')) {
    if (line.starts_with("set-up warning: ")) log_warning(excerpt(line, 300));
  }
  return cache.store(key, step.kind == BuildStep::Kind::image ? changes / "image" : changes);
}

}  // namespace grader
