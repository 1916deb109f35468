#include "judge/toolchain.h"

#include <fmt/core.h>
#include <glob.h>
#include <unistd.h>

#include "io/files.h"
#include "io/hash.h"
#include "sandbox/command.h"
#include "sandbox/process.h"

namespace grader {
namespace {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path find_tool(const std::string& tool, const Language& language, const ToolPaths& configured) {
  std::vector<fs::path> candidates;
  if (configured.contains(tool)) {
    candidates.push_back(configured.at(tool));
  } else {
    // The system's own comes first, so that grades do not depend on which environment is active.
    for (const fs::path folder : split("/usr/bin:" + environment_variable("PATH"), ':')) {
      if (folder.is_absolute()) candidates.push_back(folder / tool);
    }
  }
  for (const fs::path& candidate : candidates) {
    if (access(candidate.c_str(), X_OK) == 0 && fs::is_regular_file(candidate)) return candidate;
  }
  const std::string remedy =
      language.package.empty() ? "" : "; on Debian or Ubuntu, install the package " + language.package;
  throw std::runtime_error(fmt::format("{} needs {}, which is not installed{}", language.name,
                                       configured.contains(tool) ? candidates[0].string() : tool, remedy));
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(sandbox::system_paths(),
                             [&](const fs::path& root) { return sandbox::is_within(path, root); });
}

/// The parts of an installation such as /opt/python that its programs need. Never the whole of it,
/// since the prefix may be a home folder.
void expose_installation(const fs::path& tool, Toolchain& toolchain) {
  toolchain.visible.push_back(tool);
  if (tool.parent_path().filename() != "bin") return;
  for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "conf"}) {
    toolchain.visible.push_back(tool.parent_path().parent_path() / part);
  }
}

void add_matches(const std::string& pattern, std::vector<fs::path>& paths) {
  glob_t matches{};
  if (glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  globfree(&matches);
}

}  // namespace

Toolchain find_toolchain(const Language& language, const ToolPaths& configured) {
  Toolchain toolchain{language.compile, language.run, language.environment, sandbox::system_paths()};
  Strings identity{language.version};
  for (Strings* command : {&toolchain.compile, &toolchain.run}) {
    if (command->empty() || command->front().starts_with('{')) continue;
    fs::path tool = find_tool(command->front(), language, configured);
    if (!is_system_path(tool) || !is_system_path(fs::canonical(tool))) {
      if (!language.locate.empty()) {
        Strings question = language.locate;
        question.insert(question.begin(), tool);
        tool = trim(sandbox::output_of(question));
      }
      tool = fs::canonical(tool);
      expose_installation(tool, toolchain);
    }
    command->front() = tool;
    identity.push_back(fmt::format("{} {} {}", fs::canonical(tool).string(), fs::file_size(tool),
                                   fs::last_write_time(tool).time_since_epoch().count()));
  }
  for (const std::string& pattern : language.paths) add_matches(pattern, toolchain.visible);
  toolchain.environment.insert(toolchain.environment.end(), {"PATH=/usr/bin:/bin", "LANG=C.UTF-8"});
  toolchain.fingerprint = hash_of_parts(identity);
  return toolchain;
}

}  // namespace grader
