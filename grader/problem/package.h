#pragma once

// ICPC problem packages, legacy and 2025-09. docs/packages.md says what is read and what is refused.

#include "problem/descriptor.h"

namespace grader {

bool is_package(const std::filesystem::path& folder);

/// Throws InputError for a mistake, and for a feature that could change a verdict and is not supported.
Descriptor load_package(const std::filesystem::path& folder, const Registry& registry);

/// Fills in the tests, the groups and what is visible, from data/. With `own_scores` a validator scores each
/// test.
void read_package_data(Descriptor& problem, bool own_scores);

/// `language` and `entry` are as in submissions.yaml, or empty. Throws InputError, with the reason, if
/// no loaded language fits.
Submission read_package_program(const std::filesystem::path& path, const Package& package,
                                const Registry& registry, const std::string& language = "",
                                const std::string& entry = "");

/// The same for a validator, which may also be a script.
Submission read_package_tool(const std::filesystem::path& path, const Package& package,
                             const Registry& registry);

/// The files of include/, by the id of each language that they apply to.
std::map<std::string, std::vector<SourceFile>> read_included(const std::filesystem::path& folder,
                                                             const Package& package,
                                                             const Registry& registry);

std::string with_constants(std::string text, const Package& package);

}  // namespace grader
