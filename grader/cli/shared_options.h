#pragma once

// Options that several commands take.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"
#include "client/client.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/intake.h"
#include "intake/sources.h"
#include "plugin/registry.h"
#include "search/search.h"

namespace grader {

Option problem_argument(std::string& problem);
Option problems_argument(Strings& problems);
Option encoding_option(std::string& encoding);
Option columns_option(Strings& columns);
Option database_option(std::string& database);

/// A program, and the problem that it is for.
struct SolutionArguments {
  std::string problem;
  Strings files;
  SourceOptions source;

  std::vector<Option> options();
  /// The files, unpacked and sorted. `scratch` is as for Intake.
  std::unique_ptr<Intake> intake(const Registry& registry, const fs::path& scratch) const;
  /// Without a file, takes the current folder. Throws InputError unless that is in a git repository.
  void default_to_repository();
};

struct SearchArguments {
  std::uint64_t seed = 1;
  std::string budget;

  std::vector<Option> options(const std::string& usual_budget);
  /// Throws InputError for a budget that is no time.
  SearchOptions read(Milliseconds usual_budget, int threads) const;
};

/// For the commands that grade.
struct GradingArguments {
  std::string server;
  /// Only `submit` has these two.
  std::string course;
  std::string assignment;
  Strings reports;
  bool all = false;

  std::vector<Option> options(const std::string& reports_help);
  /// For --server.
  Client client() const;
  /// Those named with --report. Throws InputError for an unknown one.
  Strings reporters(const Registry& registry) const;
};

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> lists);

}  // namespace grader
