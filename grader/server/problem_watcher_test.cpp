#include "server/problem_watcher.h"

#include <gmock/gmock.h>

#include <thread>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

class Watching : public FakeJudging {
 protected:
  void add_problem(const std::string& id) const {
    home.write("problems/" + id + "/problem.yaml", "title: " + id);
    home.write("problems/" + id + "/testdata/1.in", "1 2\n");
    home.write("problems/" + id + "/testdata/1.ans", "3\n");
  }

  /// As a daemon that starts, or starts again.
  void watch() {
    thread = {};
    watcher.emplace(catalog, store, tools);
    thread = std::jthread([this](const std::stop_token& stop) { watcher->run(stop); });
  }

  std::string listed() {
    Strings ids;
    for (const ProblemListing& problem : listed_problems(store)) ids.push_back(problem.id);
    return join(ids, " ");
  }

  /// Empty until it is published.
  std::string published(const std::string& id) {
    const Rows rows = store.read("SELECT version FROM placed_problems WHERE id = ?", {id});
    return rows.empty() ? "" : rows[0].text("version");
  }

  Store store{home / "grader.db"};
  std::optional<ProblemWatcher> watcher;
  std::jthread thread;
};

TEST_F(Watching, ARemovedProblemClosesWhileAnotherIsBroken) {
  for (const char* id : {"draft", "exam", "quiz"}) add_problem(id);
  watch();
  EXPECT_EQ(listed(), "draft exam quiz");
  home.write("problems/draft/problem.yaml", "titel: x");
  fs::remove_all(home / "problems/quiz");
  EXPECT_TRUE(eventually([&] { return listed() == "draft exam"; })) << listed();
  thread = {};
  fs::remove_all(home / "problems/exam");
  watch();
  EXPECT_EQ(listed(), "draft");
}

TEST_F(Watching, AnArchiveThatIsCutShortKeepsItsLastGoodVersion) {
  const std::string whole =
      zipped({{"data/secret/1.in", "1 2"}, {"data/secret/1.ans", "3"}, {".timelimit", "1"}});
  home.write("problems/packed.zip", whole);
  watch();
  ASSERT_TRUE(eventually([&] { return !published("packed").empty(); }));
  home.write("problems/packed.zip", whole.substr(0, whole.size() / 2));
  add_problem("later");
  ASSERT_TRUE(eventually([&] { return !published("later").empty(); }));
  EXPECT_EQ(listed(), "later packed");
  watch();
  EXPECT_EQ(listed(), "later packed");
}

TEST_F(Watching, AnEditThatKeepsSizeAndTimeIsSeenAlsoInTestsKeptApart) {
  add_problem("a");
  fs::create_directory(home / "testdata");
  fs::rename(home / "problems/a/testdata", home / "testdata/a");
  watch();
  ASSERT_TRUE(eventually([&] { return !published("a").empty(); }));
  const std::string before = published("a");
  const fs::file_time_type time = fs::last_write_time(home / "testdata/a/1.ans");
  fs::last_write_time(home.write("testdata/a/1.ans", "4\n"), time);
  EXPECT_TRUE(eventually([&] { return published("a") != before; }));
}

}  // namespace
}  // namespace grader
