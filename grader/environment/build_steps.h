// A step adds one layer to an environment. Each is cached by all that it and the steps before it are made
// from.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/strings.h"
#include "io/files.h"
#include "problem/environment_recipe.h"

namespace grader {

struct BuildStep {
  /// For progress and errors: "running setup.sh".
  std::string title;
  /// Runs in the sandbox, in the folder that holds the files below.
  Strings command;
  std::map<std::string, fs::path> files;
  std::map<std::string, std::string> texts;
  Strings variables;
  enum class Kind {
    /// Its layer is what it changes.
    change,
    /// It starts from nothing but the packages that fetch_base.sh unpacks.
    base,
    /// What it leaves in /image replaces all the layers so far.
    image,
  } kind = Kind::change;

  /// `previous` is the key of the step before it.
  std::string key_after(const std::string& previous) const;
};

/// `tools` are the packages that a system needs unless it comes from an image.
std::vector<BuildStep> steps_for(const EnvironmentRecipe& recipe, Strings tools);

}  // namespace grader
