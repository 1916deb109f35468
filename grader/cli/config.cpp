#include "cli/config.h"

#include <sched.h>

#include <optional>

#include "core/gradebook.h"
#include "core/strings.h"
#include "io/environment.h"
#include "io/files.h"
#include "io/yaml.h"
#include "sandbox/mode.h"
#include "server/sign_in_settings.h"

namespace grader {
namespace {

fs::path path_from_environment(const char* name) {
  const std::string value = environment_variable(name);
  return value.empty() ? fs::path() : fs::absolute(value);
}

/// Empty for a user without a home.
fs::path xdg_folder(const char* variable, const char* under_home) {
  if (const fs::path folder = path_from_environment(variable); !folder.empty()) return folder / "grader";
  const fs::path home = path_from_environment("HOME");
  return home.empty() ? home : home / under_home / "grader";
}

int usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

fs::path existing_folder(const Yaml& yaml) {
  if (!fs::is_directory(yaml.path())) yaml.expected("a folder that exists");
  return yaml.path();
}

template <typename Kind>
std::optional<Kind> read_mechanism(const Yaml& yaml, std::initializer_list<Kind> kinds) {
  std::string choices = "auto";
  for (const Kind kind : kinds) choices.append(" ").append(name_of(kind));
  const std::string chosen = yaml ? yaml.choice(choices) : "auto";
  for (const Kind kind : kinds) {
    if (name_of(kind) == chosen) return kind;
  }
  return std::nullopt;
}

void read_sandbox(const Yaml& yaml, sandbox::Options& options) {
  using sandbox::Accounting;
  using sandbox::Isolation;
  yaml.allow_keys("isolation accounting");
  options.isolation =
      read_mechanism(yaml["isolation"], {Isolation::namespaces, Isolation::landlock, Isolation::none});
  options.accounting =
      read_mechanism(yaml["accounting"], {Accounting::cgroup2, Accounting::cgroup1, Accounting::watchdog});
}

void read_compile(const Yaml& yaml, Config& config) {
  yaml.allow_keys("time memory cache");
  if (const Yaml time = yaml["time"])
    config.build.time = time.duration(std::chrono::seconds(1), std::chrono::minutes(10));
  if (const Yaml memory = yaml["memory"]) config.build.memory_bytes = memory.size(128 * kMiB, 64 * kGiB);
  if (const Yaml cache = yaml["cache"]) config.cache_sizes.builds = cache.size(1 * kMiB, 1024 * kGiB);
}

void read_server(const Yaml& yaml, Config& config) {
  yaml.allow_keys("database burst interval lease url openid lti jobe_users");
  config.jobe_users = yaml["jobe_users"].texts();
  config.sign_in = read_sign_in_settings(yaml);
  if (const Yaml database = yaml["database"])
    config.database = contains(database.text(), ":") ? database.text() : database.path().string();
  if (const Yaml burst = yaml["burst"]) config.rate_limit.burst = burst.integer(1, 1'000'000);
  if (const Yaml interval = yaml["interval"])
    config.rate_limit.interval = interval.duration(Milliseconds(1), std::chrono::days(7));
  if (const Yaml lease = yaml["lease"])
    config.lease = lease.duration(Milliseconds(500), std::chrono::hours(1));
}

}  // namespace

Config load_config(const fs::path& file) {
  // The build folder is laid out like an installation.
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const auto bundled = [&](const char* name) { return fs::weakly_canonical(prefix / "share/grader" / name); };
  Config config{.file = file,
                .problems = {bundled("problems")},
                .testdata = bundled("testdata"),
                .plugins = {bundled("plugins")},
                .state = xdg_folder("XDG_CACHE_HOME", ".cache"),
                .share = prefix / "share/grader",
                .sandbox = {.helper = prefix / "libexec/grader/grader-sandbox", .slots = usable_cores()}};
  // Never the current folder's: that may be a student's, and a configuration can name programs to run.
  if (file.empty()) {
    const fs::path own = xdg_folder("XDG_CONFIG_HOME", ".config") / "config.yaml";
    config.file = own.is_absolute() && is_reachable(own) ? own : bundled("config.yaml");
  }

  const Yaml yaml = Yaml::load(config.file);
  yaml["version"].require_version(1);
  yaml.allow_keys(
      "version problems courses testdata plugins state cache environments jobs sandbox compile tools server");
  if (yaml["problems"]) config.problems.clear();
  for (const Yaml& folder : yaml["problems"].items()) config.problems.push_back(existing_folder(folder));
  for (const Yaml& folder : yaml["courses"].items()) config.courses.push_back(existing_folder(folder));
  if (yaml["testdata"]) config.testdata = yaml["testdata"].path();
  for (const Yaml& folder : yaml["plugins"].items()) config.plugins.push_back(existing_folder(folder));
  if (yaml["state"]) config.state = yaml["state"].path();
  if (const Yaml cache = yaml["cache"]) config.cache_sizes.data = cache.size(1 * kMiB, 1024 * kGiB);
  if (const Yaml size = yaml["environments"])
    config.cache_sizes.environments = size.size(1 * kMiB, 1024 * kGiB);
  if (const Yaml jobs = yaml["jobs"]; jobs && jobs.text() != "auto")
    config.sandbox.slots = jobs.integer(1, 256);
  read_sandbox(yaml["sandbox"], config.sandbox);
  read_compile(yaml["compile"], config);
  for (const auto& [tool, path] : yaml["tools"].entries()) config.build.tools[tool] = path.path_as_named();

  if (const fs::path state = path_from_environment("GRADER_STATE_DIR"); !state.empty()) config.state = state;
  // By default the database is not with the caches, which people feel free to delete.
  const bool has_own_state = config.state != xdg_folder("XDG_CACHE_HOME", ".cache");
  const fs::path data = has_own_state ? config.state : xdg_folder("XDG_DATA_HOME", ".local/share");
  if (!data.empty()) config.database = data / "grader.db";
  read_server(yaml["server"], config);

  for (const std::string& folder : split(environment_variable("GRADER_PLUGIN_PATH"), ':')) {
    if (!folder.empty()) config.plugins.push_back(fs::absolute(folder));
  }
  return config;
}

}  // namespace grader
