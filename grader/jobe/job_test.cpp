#include <gtest/gtest.h>

#include "jobe/support_files.h"
#include "server/call.h"
#include "server/routes.h"
#include "store/credentials.h"
#include "store/users.h"
#include "tests/support/fake_judging.h"
#include "worker/run_jobs.h"

namespace grader {
namespace {

class JobeRuns : public support::FakeJudging {
 protected:
  JobeRuns() {
    renew_leases(store, worker, {});
    put_support_file(store, user, "0123456789", "old", kMiB);
  }
  Response ask(std::chrono::minutes ago) {
    return make_handlers(service).handle(
        {"POST",
         "/jobe/index.php/restapi/runs",
         {{"x-api-key", key}},
         R"({"run_spec": {"language_id": "c", "sourcecode": "x", "file_list": [["0123456789", "a.txt"]]}})",
         std::chrono::steady_clock::now() - ago});
  }

  Store store{home / "grader.db"};
  Service service{store, registry, state.scratch, state.blobs, {1000}, {}, {"moodle"}};
  std::string key = add_users(store, {{.name = "moodle"}})[0];
  std::int64_t user = user_named(store, "moodle").value().id;
  WorkerInfo worker{.name = "w", .languages = {"c"}};
};

TEST_F(JobeRuns, AFileThatWentWhileTheRunWaitedIsAskedForAgain) {
  const Response waiting = ask({});
  put_support_file(store, user, "9876543210", "new", 5 * kKiB);
  LoadedProblems problems(store, tools);
  RunJobs(store, tools, problems, worker).carry_out(claim_job(store, worker, JobKind::jobe).value());
  EXPECT_EQ(waiting.poll().value().status, 404);
}

TEST_F(JobeRuns, TheWaitForAWorkerThatHasTheRunEndsAtLast) {
  for (const int minutes : {9, 11}) {
    const Response waiting = ask(std::chrono::minutes(minutes));
    ASSERT_TRUE(claim_job(store, worker, JobKind::jobe));
    EXPECT_FALSE(waiting.poll());
    EXPECT_EQ(waiting.poll().has_value(), minutes > 10);
  }
}

}  // namespace
}  // namespace grader
