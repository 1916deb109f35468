#pragma once

// What the files that read an ICPC package share. docs/packages.md says what is read and what is refused.

#include <map>
#include <string>
#include <vector>

#include "core/submission.h"
#include "io/files.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"
#include "problem/solution.h"

namespace grader {

/// What the package's problem.yaml says about how to read the rest.
struct Package {
  fs::path folder;
  bool legacy = true;
  bool scoring = false;
  /// Whether a submission is the answers themselves.
  bool takes_answers = false;
  /// Whether a lower score is better.
  bool minimises = false;
  /// What {{name}} stands for in its files.
  std::map<std::string, std::string> constants;

  fs::path data() const { return folder / "data"; }
};

/// Fills in the tests, the groups and what is visible, from data/. With `own_scores` a validator scores each
/// test.
void read_package_data(const Package& package, bool own_scores, Descriptor& problem);

/// submissions/. Throws InputError for a mistake in submissions.yaml.
std::vector<Solution> read_package_solutions(const Package& package, const Registry& registry);

/// `language` and `entry` are as in submissions.yaml, or empty. Throws InputError, with the reason, if
/// no loaded language fits.
Submission read_package_program(const fs::path& path, const Package& package, const Registry& registry,
                                const std::string& language = "", const std::string& entry = "");

/// The same for a validator, which may also be a script.
Submission read_package_tool(const fs::path& path, const Package& package, const Registry& registry);

/// The files of include/, by the id of each language that they apply to.
std::map<std::string, std::vector<SourceFile>> read_included(const fs::path& folder, const Package& package,
                                                             const Registry& registry);

std::string with_constants(std::string text, const Package& package);

}  // namespace grader
