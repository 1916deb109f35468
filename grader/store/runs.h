// Runs of programs that are not handed in. They share the queue with submissions, and are kept for minutes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/json.h"
#include "store/jobs.h"
#include "store/store.h"

namespace grader {

struct StoredRun {
  std::int64_t user = 0;
  /// Its id in the store; empty for a run without a problem.
  std::string problem;
  Json request;
  /// Null until it is done.
  Json result;
};

/// Returns its id; nothing if that many of the user's runs are unfinished already. It removes old runs.
std::optional<std::int64_t> add_run(Store& store, JobKind kind, const StoredRun& run,
                                    const std::string& language, std::int64_t max_unfinished);
std::optional<StoredRun> find_run(Store& store, std::int64_t id);
/// Null while it is unfinished; nothing if it has expired. It does not read the request.
std::optional<Json> result_of_stored_run(Store& store, std::int64_t id);
/// False if a worker has it or had it.
bool cancel_waiting_run(Store& store, std::int64_t id);
/// Stores nothing if the claim is no longer the latest.
void finish_run(Store& store, const Job& job, const Json& result);

}  // namespace grader
