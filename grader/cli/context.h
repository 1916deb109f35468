#pragma once

#include "cli/arguments.h"
#include "cli/config.h"
#include "cli/terminal.h"
#include "problem/catalog.h"
#include "server/client.h"

namespace grader {

enum ExitStatus { kDone = 0, kNotAccepted = 1, kBadInput = 2, kGraderFailed = 3 };
ExitStatus exit_status_for(Verdict verdict);

/// What every command works with. The sandbox starts only once a command asks for it.
class Context {
  // First, and never moved: the importers in it refer to it.
  Registry registry_;

 public:
  explicit Context(const Arguments& arguments);
  ~Context();

  const StateFolder& state();
  Runner& runner();
  Store& store();
  /// For --server.
  Client client() const;
  /// The problems named on the command line, or all if none is. A broken one is an entry with an error.
  std::vector<Catalog::Entry> chosen_problems() const;

  /// The program in the files named on the command line.
  Submission chosen_submission() const;
  /// Those named with --report. Throws InputError for an unknown one.
  Strings chosen_reporters() const;
  /// Prints nothing without --json.
  void print_json(const nlohmann::ordered_json& document);

  const Arguments& arguments;
  const Config config;
  const Registry& registry;
  const Catalog catalog;
  Terminal terminal;

 private:
  std::optional<sandbox::Sandbox> sandbox_;
  std::optional<StateFolder> state_;
  std::optional<Runner> runner_;
  std::optional<Store> store_;
};

}  // namespace grader
