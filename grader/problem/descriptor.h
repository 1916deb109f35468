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

/// Where one test is on disk.
struct TestFiles {
  std::string name;
  /// Index into Descriptor::groups.
  std::size_t group = 0;
  /// Empty for a generated test.
  std::filesystem::path input;
  /// Where the answer is, or will be once it is made.
  std::filesystem::path answer;
  Strings arguments;
  Strings checker_arguments;
  /// By the validator's name, or under "" for all.
  std::map<std::string, Strings> validator_arguments;
  /// For the program to read, by their names in its working folder.
  std::map<std::string, std::filesystem::path> files;

  bool generated() const { return input.empty(); }
  Strings arguments_for(const Validator& validator) const;
};

/// What only an ICPC package has.
struct Package {
  bool legacy = true;
  bool scoring = false;
  /// In judging order.
  std::vector<TestFiles> tests;
  /// What {{name}} stands for in its programs.
  std::map<std::string, std::string> constants;
  /// If not, the limit is the least multiple of `time_resolution` that gives the slowest right solution
  /// `time_multiplier` times its time.
  bool states_time_limit = false;
  double time_multiplier = 5;
  Milliseconds time_resolution{1000};
  bool runs_all_validators = true;
  /// Parts of it that change no verdict and are not used, for `verify` to say.
  Strings remarks;
};

/// A problem as its author wrote it: problem.yaml and the programs that it names.
struct Descriptor {
  std::string id;
  std::string title;
  std::filesystem::path folder;
  std::filesystem::path testdata;
  /// Where it came from, if `folder` is an unpacked copy.
  std::filesystem::path archive;
  Limits limits;
  Checking checking;
  SourceRules sources;
  SearchKit kit;
  /// Never empty.
  std::vector<GroupRule> groups;
  /// Patterns of the names of tests that students may see.
  Strings visible;
  /// The generator's arguments for each generated test, by name.
  std::map<std::string, Strings> generated;
  std::optional<Package> package;

  double points() const;
  /// An interactor without a checker can do without.
  bool needs_answers() const {
    return !checking.interactor || !checking.plugin.empty() || !checking.checkers.empty();
  }
  bool derives_time_limit() const { return package && !package->states_time_limit; }
};

inline constexpr const char* kDescriptorName = "problem.yaml";

/// Throws InputError for any mistake. Tests are looked for in `testdata_root`/<id> unless the
/// problem has a testdata folder of its own.
Descriptor load_descriptor(const std::filesystem::path& folder, const std::filesystem::path& testdata_root,
                           const Registry& registry);

}  // namespace grader
