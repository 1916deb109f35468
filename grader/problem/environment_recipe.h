// An environment is a system of a problem's own, in which its programs are built and run. A recipe says how
// to make one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "io/files.h"
#include "io/yaml.h"

namespace grader {

/// A script that runs once, as root and with the network.
struct SetupScript {
  /// Its path among `files`.
  std::string name;
  /// It sees these, by their paths from the folder in which it starts.
  std::map<std::string, fs::path> files;
  /// Files that a format has written itself.
  std::map<std::string, std::string> texts;
  /// Where they are put and stay. If this is empty, they are not left in the environment.
  std::string folder;
  /// A line of shell that runs first, in that folder.
  std::string prelude = "true";
  /// Whether it goes on after a line that fails. /etc/grader-warnings then names that line.
  bool goes_on = false;
};

struct EnvironmentRecipe {
  /// As skopeo names it. Empty for a small system from this machine's apt sources.
  std::string image;
  /// The archive that `image` names, if it names one.
  fs::path image_file;
  Strings packages;
  std::vector<SetupScript> scripts;
};

/// Reads the key `environment` of a file in `folder`. Nothing if it is absent. Throws InputError.
std::optional<EnvironmentRecipe> read_environment(const Yaml& yaml, const fs::path& folder);

}  // namespace grader
