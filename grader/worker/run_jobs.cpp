#include "worker/run_jobs.h"

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "io/log.h"
#include "io/text.h"
#include "jobe/job.h"
#include "search/practice.h"
#include "store/database.h"
#include "store/runs.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxRunClaims = 3;

}  // namespace

void RunJobs::carry_out(const Job& job) const {
  try {
    const std::optional<StoredRun> run = find_run(store_, job.run);
    finish_run(store_, job, run ? result_of(job, run->request) : Json());
  } catch (const StoreError& error) {
    log_warning(fmt::format("run {}: {}", job.run, error.what()));  // its lease runs out
  }
}

Json RunJobs::result_of(const Job& job, const Json& request) const {
  try {
    if (job.claim > kMaxRunClaims) throw std::runtime_error("the workers stopped while running it");
    return job.kind == JobKind::jobe ? run_jobe_job(store_, tools_, worker_, job, request)
                                     : practice_result(job, request);
  } catch (const std::exception& error) {
    log_warning(fmt::format("run {}: {}", job.run, error.what()));
    return {{"failure", printable(error.what())}};
  }
}

Json RunJobs::practice_result(const Job& job, const Json& request) const {
  PracticeRequest practice{
      .program = {request.value("language", job.language), files_from_json(request.at("files"))},
      .explains = request.at("explains")};
  if (request.contains("input")) practice.input = request["input"];
  if (request.contains("test")) practice.test = request["test"];
  return practise(problems_.load(request.value("problem_version", job.problem_version), false)->judge,
                  practice);
}

}  // namespace grader
