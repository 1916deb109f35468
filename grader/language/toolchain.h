#pragma once

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/strings.h"
#include "language/language.h"

namespace grader {

/// A language's programs as they are installed on this machine.
struct Toolchain {
  /// The language's commands with their first word made a path.
  Strings compile;
  Strings run;
  Strings environment;
  /// All that its runs see of the host.
  std::vector<std::filesystem::path> visible;
  /// Changes with the manifest, when a tool is replaced, and when something is added to one of its `paths`.
  std::string fingerprint;
  Strings prepare;
  Strings precompile;
  Strings compile_alone;
  /// More compile arguments, for the faster tools that are installed.
  Strings faster;
  Strings fork_server;
  Strings compile_server;
};

class MissingTool : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where to find a tool, by the name that manifests use for it.
using ToolPaths = std::map<std::string, std::filesystem::path>;

/// Looks for each tool in `configured`, then in /usr/bin, then on the PATH. Throws MissingTool, naming the
/// package, if one is missing.
Toolchain find_toolchain(const Language& language, const ToolPaths& configured);

}  // namespace grader
