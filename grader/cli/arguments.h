#pragma once

#include <optional>

#include "core/strings.h"

namespace grader {

class Context;

/// The command line. A field that a command does not take keeps its default.
struct Arguments {
  /// Carries out the chosen command, and returns the exit status.
  int (*command)(Context&) = nullptr;

  std::string config;
  int jobs = 0;
  bool json = false;
  bool verbose = false;

  std::string problem;
  Strings problems;
  Strings files;
  std::string language;
  std::string encoding;
  std::string submissions;
  std::string out;
  Strings reports;
  std::string from;
  std::string roster;
  std::string times;
  std::string worksheet;
  std::string overrides;
  std::string server;
  std::string listen = "127.0.0.1:8420";
  std::string database;
  std::string user;
  std::string input;
  std::string budget;
  std::uint64_t seed = 1;
  std::size_t mutants = 200;
  bool explain = false;
  bool no_explain = false;
  bool write = false;
  bool staff = false;
  bool fresh = false;
  bool all = false;
  bool check = false;
};

/// Nothing if the help or the version was asked for and printed. Throws InputError for bad usage.
std::optional<Arguments> parse_arguments(int argc, char** argv);

}  // namespace grader
