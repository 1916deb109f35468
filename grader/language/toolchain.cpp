#include "language/toolchain.h"

#include <fmt/core.h>
#include <glob.h>
#include <unistd.h>

#include <algorithm>
#include <list>

#include "io/checksum.h"
#include "io/environment.h"
#include "io/files.h"
#include "io/hash.h"
#include "sandbox/command.h"
#include "sandbox/posix.h"
#include "sandbox/process.h"

namespace grader {
namespace {

[[noreturn]] void fail_for_lack_of(const std::string& what, const Language& language) {
  const std::string remedy =
      language.installation.package.empty()
          ? ""
          : "; on Debian or Ubuntu, install the package " + language.installation.package;
  throw MissingTool(fmt::format("{} needs {}, which is not installed{}", language.name, what, remedy));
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
  fail_for_lack_of(configured.contains(tool) ? candidates[0].string() : tool, language);
}

bool is_system_path(const fs::path& path) {
  return std::ranges::any_of(sandbox::system_paths(),
                             [&](const fs::path& root) { return sandbox::is_within(path, root); });
}

/// Follows a version manager's shim to the tool. The result may be a link.
fs::path behind_shim(const fs::path& tool, const Language& language) {
  if (language.installation.locate.empty()) return tool;
  const fs::path answer = trim(sandbox::output_of(concatenated({tool}, language.installation.locate)));
  return fs::is_directory(answer) ? answer / "bin" / tool.filename() : answer;
}

/// There the tool is a link to another installation, and finds the environment by the name that it is started
/// with.
bool is_in_virtual_environment(const fs::path& tool, const Language& language) {
  return !language.installation.virtual_environment.empty() &&
         fs::exists(tool.parent_path().parent_path() / language.installation.virtual_environment);
}

/// The installation that a tool belongs to, such as /opt/python. Empty if that would be a home folder,
/// whose bin and lib hold anything.
fs::path prefix_of(const fs::path& tool) {
  const fs::path prefix = tool.parent_path().parent_path();
  std::error_code no_home;
  const bool is_home =
      fs::equivalent(prefix, environment_variable("HOME"), no_home) || prefix.parent_path() == "/home";
  return tool.parent_path().filename() != "bin" || is_home ? fs::path() : prefix;
}

void add_matches(const std::string& pattern, const std::vector<fs::path>& prefixes,
                 std::vector<fs::path>& paths) {
  if (contains(pattern, "{prefix}")) {
    for (const fs::path& prefix : prefixes)
      add_matches(replace_all(pattern, "{prefix}", prefix.native()), {}, paths);
    return;
  }
  glob_t matches{};
  if (glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  globfree(&matches);
}

/// With the path of the program that runs the language. Empty if it names another, as it may when inherited.
Strings on_interpreter(Strings server, const Language& language, const Toolchain& toolchain) {
  if (server.empty() || server[0] != language.run[0]) return {};
  server[0] = toolchain.run[0];
  return server;
}

}  // namespace

Toolchain find_toolchain(const Language& language, const ToolPaths& configured) {
  Toolchain toolchain{language.compile, language.run, language.environment, sandbox::system_paths()};
  Strings identity{language.version};
  // Installations outside /usr. The tools' own is the last.
  std::vector<fs::path> prefixes;
  toolchain.prepare = language.prepare;
  toolchain.compile_alone = language.harness.compile_alone;
  std::vector<Strings*> commands{&toolchain.compile_alone, &toolchain.prepare, &toolchain.compile,
                                 &toolchain.run};
  std::list<Strings> used;
  for (const std::string& tool : language.installation.uses) commands.push_back(&used.emplace_back(1, tool));
  for (Strings* command : commands) {
    if (command->empty() || command->front().starts_with('{')) continue;
    fs::path tool = find_tool(command->front(), language, configured);
    if (!is_system_path(tool) || !is_system_path(fs::canonical(tool))) {
      const fs::path named = behind_shim(tool, language);
      tool = fs::canonical(named);
      toolchain.visible.push_back(tool);
      if (!prefix_of(tool).empty() && !is_system_path(tool)) prefixes.push_back(prefix_of(tool));
      if (is_in_virtual_environment(named, language)) {
        tool = fs::canonical(named.parent_path()) / named.filename();
        prefixes.push_back(tool.parent_path().parent_path());
        toolchain.visible.push_back(prefixes.back() / language.installation.virtual_environment);
      }
    }
    command->front() = tool;
    identity.push_back(tool.string() + " " + stamp_of(tool).text);
  }
  // Never the whole installation: it may hold its owner's settings and credentials.
  const Strings parts =
      split_words("{prefix}/bin {prefix}/lib {prefix}/lib64 {prefix}/libexec {prefix}/include {prefix}/conf");
  for (const std::string& pattern : parts) add_matches(pattern, prefixes, toolchain.visible);
  std::vector<fs::path> libraries;
  for (const std::string& pattern : language.installation.paths) add_matches(pattern, prefixes, libraries);
  for (const fs::path& path : libraries) {
    toolchain.visible.push_back(path);
    // Installing a package can change a verdict.
    identity.push_back(stamp_of(path).text);
  }
  std::vector<fs::path> needed;
  for (const std::string& pattern : language.harness.needs) add_matches(pattern, prefixes, needed);
  if (needed.empty() && !language.harness.needs.empty())
    fail_for_lack_of(language.harness.needs[0], language);
  for (const fs::path& path : needed) identity.push_back(stamp_of(path).text);
  const std::string own_tools = prefixes.empty() ? "" : (prefixes.back() / "bin").string() + ":";
  toolchain.environment.insert(toolchain.environment.end(),
                               {"PATH=" + own_tools + "/usr/bin:/bin", "LANG=C.UTF-8"});

  toolchain.precompile = language.shortcuts.precompile;
  if (!toolchain.precompile.empty() && !toolchain.compile.empty())
    toolchain.precompile[0] = toolchain.compile[0];
  toolchain.fork_server = on_interpreter(language.shortcuts.fork_server, language, toolchain);
  // The server's compiler is the interpreter's own, which must be the one that `compile` names.
  const auto folder_of = [](const Strings& command) {
    return fs::weakly_canonical(command[0]).parent_path();
  };
  if (!toolchain.compile.empty() && !language.shortcuts.compile_server.empty() &&
      folder_of(toolchain.compile) == folder_of(toolchain.run))
    toolchain.compile_server = on_interpreter(language.shortcuts.compile_server, language, toolchain);
  for (const auto& [tool, arguments] : language.shortcuts.with_tool) {
    if (access(("/usr/bin/" + tool).c_str(), X_OK) == 0)
      toolchain.faster = concatenated(toolchain.faster, arguments);
  }
  toolchain.fingerprint = hash_of_parts(identity);
  return toolchain;
}

Toolchain find_toolchain(const Language& language, const SystemRoot& root) {
  Toolchain toolchain{.compile = language.compile,
                      .run = language.run,
                      .environment = concatenated(language.environment, root.variables),
                      .fingerprint = hash_of_parts({language.version, root.id}),
                      .prepare = language.prepare,
                      .compile_alone = language.harness.compile_alone,
                      .layers = root.layers};
  const auto path_of = [&](const std::string& tool) {
    std::string path = root.find_program(tool);
    if (path.empty())
      throw MissingTool(
          fmt::format("{} needs {}, which the problem's environment lacks; add {} to its 'packages'",
                      language.name, tool, language.installation.package));
    return path;
  };
  for (const std::string& tool : language.installation.uses) path_of(tool);
  for (Strings* command :
       {&toolchain.compile_alone, &toolchain.prepare, &toolchain.compile, &toolchain.run}) {
    if (!command->empty() && !command->front().starts_with('{')) command->front() = path_of(command->front());
  }
  return toolchain;
}

}  // namespace grader
