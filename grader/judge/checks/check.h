#pragma once

#include <functional>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/submission.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/format.h"

namespace grader {

/// What a check has to work with.
struct CheckInput {
  const Submission& submission;
  const Settings& settings;
  const Problem& problem;
  /// For a check that builds the submission in another way, and runs that on a test.
  Builder& builder;
  std::function<TestResult(const Program&, const TestCase&)> run_test;
};

/// A step besides the tests. Each is a file in this folder with a Bundled<CheckType>.
struct CheckType {
  /// As `plugin` under `checks` spells it.
  std::string name;
  /// Whether it needs only the sources. As a gate it then refuses them before they are compiled.
  bool before_build = false;
  /// Its own keys under `checks`, separated by spaces, and how they become its settings.
  std::string keys;
  Settings (*read)(const Yaml&, const Registry&) = nullptr;
  /// What is wrong, in words for the student; empty if nothing is. Its own failure is an exception.
  std::string (*find_fault)(const CheckInput&) = nullptr;
};

/// Reads `checks` in a problem.yaml.
DescriptorKey checks_key();

}  // namespace grader
