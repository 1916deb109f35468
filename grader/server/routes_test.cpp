

#include "server/routes.h"

#include <gmock/gmock.h>

#include <set>
#include <string>

#include "core/member.h"
#include "core/strings.h"
#include "io/yaml.h"
#include "records/authorize.h"
#include "server/target.h"
#include "store/users.h"

namespace grader {
namespace {

std::string who_may(const Route& route) {
  const User user;
  if (authorize(nullptr, route.action)) return "anyone";
  if (!contains(route.path, "{course}"))
    return authorize(&user, route.action, practice_access(user)) ? "user" : "staff";
  for (const Role role : {Role::student, Role::assistant}) {
    if (authorize(&user, route.action, {role})) return name_of(role);
  }
  return name_of(Role::teacher);
}

TEST(OpenApi, DescribesExactlyTheRoutesAndWhoMayUseThem) {
  std::set<std::string> documented;
  for (const auto& [path, operations] : Yaml::load(GRADER_SOURCE "/docs/openapi.yaml")["paths"].entries()) {
    for (const auto& [method, operation] : operations.entries())
      documented.insert(join({method, path, operation["tags"].texts().at(0)}, " "));
  }
  std::set<std::string> served;
  for (const Route& route : api_routes())
    served.insert(join({lower(route.method), std::string(route.path), who_may(route)}, " "));
  EXPECT_EQ(documented, served);
}

TEST(Authorize, ASubmissionIsItsOwnersAndTheStaffs) {
  const User kim{.name = "kim"};
  const User teacher{.name = "teacher", .staff = true};
  EXPECT_TRUE(authorize(&kim, Action::read_submission, practice_access(kim), true));
  EXPECT_FALSE(authorize(&kim, Action::read_submission, practice_access(kim), false));
  EXPECT_TRUE(authorize(&teacher, Action::read_submission, practice_access(teacher), false));
  EXPECT_FALSE(authorize(nullptr, Action::read_submission));
}

TEST(Targets, AreDecodedOnceAndAsTypedWhereTheyAreNotEncoded) {
  const Target target = parse_target("/a+b/c%2Fd?name=x+y%2525&list[]=가%&flag");
  EXPECT_EQ(target.segments, Strings({"a+b", "c/d"}));
  EXPECT_THAT(target.parameters,
              testing::ElementsAre(testing::Pair("name", "x y%25"), testing::Pair("list[]", "가%"),
                                   testing::Pair("flag", "")));
}

}  // namespace
}  // namespace grader
