#include <fmt/core.h>

#include <cstdint>
#include <string>

#include "io/json.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/jobs.h"
#include "store/problems.h"
#include "store/rejudges.h"
#include "store/submissions.h"

namespace grader {

Response get_queue(const Call& call) {
  const QueueState queue = queue_state(call.service.store);
  Json workers = Json::array();
  for (const WorkerInfo& worker : queue.workers)
    workers.push_back({{"name", worker.name}, {"languages", worker.languages}, {"slots", worker.slots}});
  Json problems = Json::array();
  for (const ProblemListing& problem : listed_problems(call.service.store)) {
    const StoredProblem state = stored_problem(call.service.store, problem.id);
    problems.push_back(
        {{"id", problem.id}, {"version", state.version}, {"error", text_or_null(state.error)}});
  }
  return json_reply({{"queued", queue.queued},
                     {"running", queue.running},
                     {"rejudging", queue.rejudging},
                     {"longest_wait_ms", queue.longest_wait.count()},
                     {"workers", workers},
                     {"open_rejudges", open_rejudges(call.service.store, "")},
                     {"problems", problems}});
}

Response get_metrics(const Call& call) {
  std::string text;
  const auto declare = [&](const char* name, const char* type, const char* help) {
    text += fmt::format("# HELP grader_{0} {2}\n# TYPE grader_{0} {1}\n", name, type, help);
  };
  const auto gauge = [&](const char* name, const char* help, std::int64_t value) {
    declare(name, "gauge", help);
    text += fmt::format("grader_{} {}\n", name, value);
  };
  const QueueState queue = queue_state(call.service.store);
  gauge("jobs_queued", "Submissions that wait for a worker.", queue.queued);
  gauge("jobs_running", "Submissions being judged.", queue.running);
  gauge("jobs_rejudging", "Submissions left in open rejudges.", queue.rejudging);
  gauge("longest_wait_seconds", "Age of the oldest submission without a result.",
        queue.longest_wait.count() / 1000);
  gauge("workers", "Workers heard from lately.", std::ssize(queue.workers));
  declare("submissions", "gauge", "Judged submissions, by verdict.");
  for (const auto& [verdict, count] : count_by_verdict(call.service.store))
    text += fmt::format("grader_submissions{{verdict=\"{}\"}} {}\n", verdict, count);
  declare("http_replies_total", "counter", "Replies of this daemon, by class of status.");
  for (const int digit : {2, 4, 5})
    text += fmt::format("grader_http_replies_total{{status=\"{}xx\"}} {}\n", digit,
                        call.service.replies.at(digit).load());
  return {200, "text/plain; version=0.0.4", text};
}

}  // namespace grader
