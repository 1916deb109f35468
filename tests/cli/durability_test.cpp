#include <sys/resource.h>

#include <csignal>
#include <random>
#include <thread>

#include "tests/support/daemon.h"
#include "tests/support/postgres.h"

namespace support {
namespace {

using Durability = Daemon;

std::string slow_sum(int ms) {
  return c_program("usleep(" + std::to_string(ms) + R"(000); printf("%d", a + b);)");
}

TEST_F(Durability, EditsArePickedUpAndABrokenOneLeavesTheLastGoodVersion) {
  serve();
  const std::string first = post("kim", kRightSum);
  const Json before = result_of("kim", first);
  describe("titel: oops");
  ASSERT_TRUE(eventually([&] { return grader::contains(log(), "did you mean 'title'?"); }));
  home.write("sum/check.c", "oops");
  describe("checker: {program: check.c, convention: testlib}");
  ASSERT_TRUE(eventually([&] { return grader::contains(log(), "the checker does not compile"); }));
  EXPECT_EQ(result_of("kim", post("kim", kRightSum))["problem_version"], before["problem_version"]);

  home.write("sum/testdata/secret/2.ans", "1\n");
  describe("title: Changed");
  ASSERT_TRUE(eventually([&] { return get("kim", "problems/sum")["title"] == "Changed"; }));
  const Json after = result_of("kim", post("kim", kRightSum));
  EXPECT_EQ(after["verdict"], "WA");
  EXPECT_NE(after["problem_version"], before["problem_version"]);
  EXPECT_EQ(result_of("kim", first)["verdict"], "AC");
}

TEST_F(Durability, SigtermFinishesTheRunningJob) {
  serve();
  const std::string path = post("kim", slow_sum(500));
  ASSERT_TRUE(eventually([&] { return get("kim", path)["status"] == "running"; }));
  kill(server->pid(), SIGTERM);
  EXPECT_EQ(server->wait(std::chrono::minutes(1)), 0);
  EXPECT_THAT(log(), HasSubstr("submission 1 to sum: AC"));
}

TEST_F(Durability, AJobThatKeepsFailingIsParked) {
  home.write("plugins/language/broken/plugin.yaml", "{extensions: [.broken], run: ['false'], self_test: x}");
  serve();
  const std::string path = post("kim", "anything", "a.broken");
  const Json parked = result_of("kim", path);
  EXPECT_EQ(parked["verdict"], "JE");
  EXPECT_TRUE(parked["score"].is_null());
  EXPECT_THAT(parked["message"], HasSubstr("not your fault"));
  EXPECT_THAT(result_of("teacher", path)["message"], HasSubstr("self-test"));
  EXPECT_THAT(log(), HasSubstr("will be tried again"));
  result_of("kim", post("kim", kWrongSum));
  EXPECT_TRUE(get("teacher", "standings")["students"][0]["best"][0]["score"].is_null())
      << "the parked one may be right";
}

TEST_F(Durability, AFullDiskIsAnErrorAndLosesNothing) {
  serve();
  const std::string before = post("kim", kRightSum);
  result_of("kim", before);
  // To the daemon, a limit on file size is a disk that takes no more.
  rlimit limit{};
  prlimit(server->pid(), RLIMIT_FSIZE, nullptr, &limit);
  const rlimit full{1, limit.rlim_max};
  ASSERT_EQ(prlimit(server->pid(), RLIMIT_FSIZE, &full, nullptr), 0);
  EXPECT_EQ(send("kim", "POST", "/api/v1/submissions?problem=sum&filename=a.c", kRightSum).status, 503);
  prlimit(server->pid(), RLIMIT_FSIZE, &limit, nullptr);
  EXPECT_EQ(result_of("kim", before)["verdict"], "AC");
  EXPECT_EQ(result_of("kim", post("kim", kRightSum))["verdict"], "AC");
  EXPECT_EQ(get("kim", "submissions")["submissions"].size(), 2);
}

TEST_F(Durability, AWorkerNeedsOnlyTheDatabaseAndOutlivesItsRestart) {
  use_database(ScratchPostgres::instance().new_database());
  configure(settings + "tools: {python3: absent}");
  serve();
  const std::string source = "print(sum(map(int, input().split())))";
  const std::string waiting = post("kim", source, "a.py");
  EXPECT_EQ(result_of("kim", post("kim", kRightSum))["verdict"], "AC");
  EXPECT_EQ(get("kim", waiting)["status"], "queued");

  environment.push_back("GRADER_STATE_DIR=" + (home / "other-machine").string());
  const auto worker = launch({"worker", "--config", home.write("worker.yaml", "problems: []")});
  EXPECT_EQ(result_of("kim", waiting)["verdict"], "AC");
  ScratchPostgres::instance().restart();
  EXPECT_EQ(result_of("kim", post("kim", source, "a.py"))["verdict"], "AC");
  EXPECT_EQ(get("teacher", "queue")["workers"].size(), 2);
}

class Kills : public Daemon, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(Both, Kills, testing::Values("sqlite", "postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(Kills, NothingIsLostOrDoubled) {
  const int kills = number_of_kills(8);
  if (GetParam() == "postgres") use_database(ScratchPostgres::instance().new_database());
  configure(settings + "server: {lease: 1s, burst: 100000}");
  serve();
  auto worker = launch({"worker"});
  std::mt19937 random(1);
  std::map<std::string, std::string> expected;
  for (int round = 0; round < kills; ++round) {
    for (int i = 0; i < 3; ++i) {
      const bool right = random() % 2 == 0;
      expected[post("kim", (right ? slow_sum(30) : kWrongSum) + "// " + std::to_string(random()))] =
          right ? "AC" : "WA";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(random() % 400));
    if (random() % 2 == 0) {
      serve();  // dropping a Process sends SIGKILL
    } else {
      worker.reset();
      worker = launch({"worker"});
    }
  }
  for (const auto& [path, verdict] : expected) EXPECT_EQ(result_of("kim", path)["verdict"], verdict) << path;
  EXPECT_EQ(get("kim", "submissions?limit=1")["submissions"][0]["id"], expected.size()) << "the newest";
  EXPECT_EQ(get("teacher", "queue")["queued"], 0);
  const std::string text = log();
  for (std::size_t id = 1; id <= expected.size(); ++id) {
    const std::string line = "submission " + std::to_string(id) + " to sum:";
    EXPECT_EQ(text.find(line), text.rfind(line)) << "two results were stored";
  }
  std::cout << GetParam() << ": " << kills << " kills, " << expected.size() << " submissions\n";
}

}  // namespace
}  // namespace support
