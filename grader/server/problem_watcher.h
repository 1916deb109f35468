#pragma once

#include "judge/runner.h"
#include "problem/catalog.h"
#include "store/store.h"

namespace grader {

/// Keeps the store's problems in step with the folders. A broken edit is logged, and the last good
/// version stays in force.
class ProblemWatcher {
 public:
  /// Opens the problems to submissions at once; preparing their tests is left to `run`.
  ProblemWatcher(const Catalog& catalog, Store& store, Runner& runner);

  /// Looks for changes every second, until stopped.
  void run(const std::stop_token& stop);

 private:
  struct Watched {
    std::string id;
    /// The files' names, sizes and times when it was last looked at; or the error that it had.
    std::string signature;
    /// When to try again a preparation that failed for a reason that may pass.
    std::optional<std::chrono::steady_clock::time_point> retry_at;
  };

  void scan(const std::stop_token& stop);
  void refresh(const Catalog::Entry& entry, Watched& watched);

  const Catalog& catalog_;
  Store& store_;
  Runner& runner_;
  std::map<fs::path, Watched> watched_;
  std::optional<Strings> listed_;
};

}  // namespace grader
