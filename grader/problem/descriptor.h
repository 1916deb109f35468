#pragma once

#include <map>

#include "core/problem.h"
#include "plugin/registry.h"

namespace grader {

struct GroupRule {
  Group group;
  /// Patterns of test names. A test belongs to the first group that matches.
  Strings tests;
};

/// A problem as its author wrote it: problem.yaml and the programs that it names.
struct Descriptor {
  std::string id;
  std::string title;
  std::filesystem::path folder;
  std::filesystem::path testdata;
  Limits limits;
  CheckerChoice checker;
  std::optional<Submission> reference;
  std::optional<Submission> validator;
  std::optional<Submission> generator;
  /// Never empty.
  std::vector<GroupRule> groups;
  /// Patterns of the names of tests that students may see.
  Strings visible;
  /// The generator's arguments for each generated test, by name.
  std::map<std::string, Strings> generated;

  double points() const;
};

inline constexpr const char* kDescriptorName = "problem.yaml";

/// Throws InputError for any mistake. Tests are looked for in `testdata_root`/<id> unless the
/// problem has a testdata folder of its own.
Descriptor load_descriptor(const std::filesystem::path& folder, const std::filesystem::path& testdata_root,
                           const Registry& registry);

}  // namespace grader
