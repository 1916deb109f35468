#include "server/upload.h"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/grade.h"
#include "core/strings.h"
#include "core/submission.h"
#include "io/hash.h"
#include "io/json.h"
#include "judge/judge.h"
#include "server/call.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/problems.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"
#include "tests/support/fake_judging.h"
#include "tests/support/property.h"

namespace grader {
namespace {

using namespace support;

TEST(Uploads, BothFormsGiveTheSameFiles) {
  for (const std::vector<SourceFile>& files :
       {uploaded_files("ab\xff", {"a.c", "b.h"}, {"2", "1"}, kMiB),
        uploaded_files(R"({"files": [{"name": "a.c", "text": "ab"}, {"name": "b.h", "base64": "/w=="}]})", {},
                       {}, kMiB)}) {
    ASSERT_EQ(files.size(), 2);
    EXPECT_EQ(files[0].name + files[0].text + files[1].name + files[1].text, "a.cabb.h\xff");
  }
  EXPECT_THAT(refusal_of([] {
                uploaded_files("abc", {"a.c", "b.h"}, {"2", "2"}, kMiB);
              }),
              HasSubstr("add up"));
  EXPECT_THAT(refusal_of([] { uploaded_files(R"({"files": [7]})", {}, {}, kMiB); }),
              HasSubstr("a body like"));
}

using AnyUpload = FakeJudging;

TEST_F(AnyUpload, IsRefusedOrJudgedAndNeverTheGradersFailure) {
  Store store(home / "grader.db");
  const Judge judge(snapshot(), tools);
  publish_problem(store, {"sum", "{}", "{}"}, judge.problem());
  Service service{store, registry, state.scratch, state.blobs};
  const HttpHandlers handlers = make_handlers(service);
  const std::string token = add_users(store, {{.name = "teacher", .staff = true}})[0];
  int judged = 0;
  expect_property([&] {
    const std::string extension = *rc::gen::element(".c", ".java", ".py");
    Json files = Json::array();
    for (int left = *rc::gen::inRange(1, 4); left > 0; --left) {
      const auto piece =
          rc::gen::element<std::string>("a", "a", "main", "program", "Main", extension, extension + "/", "/",
                                        ".", "-", "\n", "\\", "가", ".txt", std::string(120, 'n'));
      const std::string text = *rc::gen::element(
          kRightSum, "", "import a", "public class B {}", "\xff\xfe", "oops",
          "package program; public class Main { void main() {} }", "public class Main { void main() {} }");
      files.push_back(
          {{"name", *piece + join(*rc::gen::resize(2, rc::gen::container<Strings>(piece)), "") + extension},
           {"base64", to_base64(text)}});
    }
    const Response reply = handlers.handle({"POST",
                                            "/api/v1/submissions?problem=sum",
                                            {{"authorization", "Bearer " + token}},
                                            json_text({{"files", files}})});
    RC_ASSERT(reply.status == 202 || reply.status == 400);
    if (reply.status == 400) return;
    ++judged;
    const Grade grade = judge.grade(stored_submission(store, Json::parse(reply.body)["id"]), {}).grade;
    RC_ASSERT(grade.message == std::string());
  });
  EXPECT_GT(judged, 30);
}

}  // namespace
}  // namespace grader
