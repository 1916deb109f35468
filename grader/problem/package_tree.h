#pragma once

#include "io/yaml.h"
#include "problem/descriptor.h"

namespace grader {

/// A test or a folder of a package's data/.
struct DataNode {
  /// From data/, without the extension; "data" for data/ itself.
  std::string name;
  /// Its own settings first, then those of each folder above it.
  std::vector<Yaml> settings;
  /// Absent for a folder.
  std::optional<TestFiles> test;
  /// In judging order. Folders without tests are left out.
  std::vector<DataNode> members;
  bool has_settings_file = false;

  /// The nearest that is set under any of these keys (separated by spaces).
  Yaml inherited(std::string_view keys) const;
};

DataNode read_data_tree(const Descriptor& problem);

/// The cases in a folder of data/ that tests the validators, such as invalid_input.
std::vector<TestFiles> read_validator_tests(const Descriptor& problem, const std::string& folder);

}  // namespace grader
