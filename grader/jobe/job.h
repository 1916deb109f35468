// A Jobe job is a program that Moodle's CodeRunner sends through Jobe's API to be run. It has no problem, and
// gets no grade. This folder has all that the daemon does with one, apart from HTTP. See docs/coderunner.md.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "io/json.h"
#include "judge/judge.h"
#include "store/jobs.h"
#include "store/store.h"

namespace grader {

/// A client sends its files again when it hears of this.
class JobeFileIsMissing : public std::runtime_error {
 public:
  JobeFileIsMissing() : std::runtime_error("One or more of the specified files is missing/unavailable") {}
};

/// Whether a text can be the id of a support file.
bool is_jobe_file_id(const std::string& text);

/// Queues a request's `run_spec`, and returns the id of its run; nothing if the daemon is overloaded. Throws
/// InputError.
std::optional<std::int64_t> queue_jobe_job(Store& store, const Registry& registry, std::int64_t user,
                                           const Json& spec);

/// Carries the job out on a worker.
Json run_jobe_job(Store& store, const JudgeTools& tools, const WorkerInfo& worker, const Job& job,
                  const Json& request);

/// The reply for what a worker has stored. For a null it says that the daemon is overloaded.
Json jobe_reply(const Json& result);

}  // namespace grader
