#include "worker/run_jobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "build/jobe_run.h"
#include "io/log.h"
#include "io/text.h"
#include "search/practice.h"
#include "store/database.h"
#include "store/runs.h"
#include "store/support_files.h"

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
    return job.problem.empty() ? jobe_result(job, request) : practice_result(job, request);
  } catch (const std::exception& error) {
    log_warning(fmt::format("run {}: {}", job.run, error.what()));
    return {{"failure", printable(error.what())}};
  }
}

Json RunJobs::practice_result(const Job& job, const Json& request) const {
  PracticeRequest practice{.program = {job.language, files_from_json(request.at("files"))},
                           .explains = request.at("explains")};
  if (request.contains("input")) practice.input = request["input"];
  if (request.contains("test")) practice.test = request["test"];
  return practise(problems_.load(request.value("problem_version", job.problem_version), false)->judge, tools_,
                  practice);
}

Json RunJobs::jobe_result(const Job& job, const Json& request) const {
  JobeRun run{job.language, request.at("source"), request.at("file"), request.at("input"),
              request.at("parameters")};
  for (const auto& [name, id] : request.at("files").items()) {
    // Newer files may have pushed it out while the run waited.
    std::optional<std::string> bytes = support_file(store_, request.at("user"), id);
    if (!bytes) return {{"missing_file", id}};
    run.files.push_back({name, std::move(*bytes)});
  }
  for (const std::string& language : worker_.languages)
    std::ranges::copy(tools_.builder.toolchain(language).visible, std::back_inserter(run.visible));
  const JobeResult result = run_like_jobe(run, tools_.builder, tools_.runner);
  const auto text = [](const std::string& bytes) { return is_utf8(bytes) ? bytes : printable(bytes); };
  return {{"outcome", result.outcome},
          {"cmpinfo", text(result.compile_errors)},
          {"stdout", text(result.output)},
          {"stderr", text(result.errors)}};
}

}  // namespace grader
