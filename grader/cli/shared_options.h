#pragma once

// Options that several commands take.

#include <cstdint>
#include <string>
#include <vector>

#include "cli/command.h"
#include "client/client.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "plugin/reading.h"
#include "plugin/registry.h"
#include "plugin/sources.h"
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
  /// The ways to read a folder; empty for files, which are taken as they are.
  std::vector<Reading> readings(const Registry& registry) const;
  /// Without a file, takes the current folder. Throws InputError unless that is in a git repository.
  void default_to_repository();
  /// Of a folder, the most natural reading, if only one program is likely.
  Submission read(const Registry& registry) const;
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
