// What releases stored must open whole. tests/released holds files that they wrote.
#include "store/database.h"
#include "tests/support/daemon.h"

namespace support {
namespace {

std::string released_file(const std::string& name) {
  return read(fs::canonical(build_folder() / "share/grader/problems").parent_path() / "tests/released" /
              name);
}

class Released : public Daemon {
 protected:
  void serve_dump(const std::string& name) {
    const fs::path file = home.write("released.db", "");
    const std::string dump = grader::replace_all(released_file(name), ";\n", "\f");
    for (const auto database = grader::open_sqlite(file);
         const std::string& statement : grader::split(dump, '\f')) {
      if (!statement.empty()) database->query(statement);
    }
    use_database(file);
    configure("problems: []");
    serve();
  }
};

TEST_F(Released, WaitingWorkOfEachTaskTypeIsJudgedOnItsOldSnapshot) {
  tokens = Json::parse(released_file("schema-4-tokens.json"));
  serve_dump("schema-4.sql");
  Strings verdicts;
  for (int id = 4; id <= 7; ++id)
    verdicts.push_back(verdicts_of(result_of("kim", "submissions/" + std::to_string(id))));
  EXPECT_EQ(grader::join(verdicts, ", "), "AC AC WA, AC, AC, AC")
      << "a suite, calls, a Makefile, and answers alone";
}

TEST_F(Released, ADatabaseKeepsItsResultsAndItsWaitingWorkIsJudgedOnItsOwnSnapshots) {
  const Json recorded = Json::parse(released_file("schema-2-replies.json"));
  tokens = recorded.at("tokens");
  serve_dump("schema-2.sql");

  for (const auto& [path, reply] : recorded.at("replies").items()) {
    for (const Json& change : Json::diff(reply, get("teacher", path))) {
      const std::string place = change["path"];
      EXPECT_TRUE(change["op"] == "add" && !place.ends_with("/-"))
          << "only new fields may differ: " << path << change;
    }
  }
  Strings verdicts;
  for (int id = 4; id <= 8; ++id)
    verdicts.push_back(result_of("kim", "submissions/" + std::to_string(id))["verdict"]);
  EXPECT_EQ(grader::join(verdicts, " "), "AC AC AC AC CE")
      << "tokens, a checker, an interactor, included files, and a size limit";
  EXPECT_EQ(send("teacher", "POST", "/api/v1/rejudges/1/apply").status, 200);
  EXPECT_EQ(get("kim", "submissions/2")["verdict"], "AC");
}

TEST_F(Released, ReportsAreComparedWithAndKeepEveryField) {
  const Json before = Json::parse(read(home.write("out/grades.json", released_file("grades-1.json"))));
  hand_in({{"kim/a.c", kRightSum}, {"lee/a.c", kRightSum}});
  batch();
  EXPECT_EQ(grades["changes"],
            Json::parse(R"([{"id": "lee", "name": "lee", "before": "0", "after": "100"}])"));
  hand_in({{"lee/a.c", kWrongSum}});
  batch();
  for (const Json& change : Json::diff(before, grades)) EXPECT_NE(change["op"], "remove") << change;
  EXPECT_EQ(scores(), "kim=100 lee=0");
}

}  // namespace
}  // namespace support
