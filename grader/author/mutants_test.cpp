#include "author/mutants.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using Mutating = support::FakeJudging;

TEST_F(Mutating, CodeChangesAndCommentsAndStringsDoNot) {
  const std::string kept = R"(/* a < 1 */ puts("b + 2");)";
  const Submission program{"c", {{"a.c", "int main() { " + kept + " return a < b; }"}}};
  Strings names;
  for (const Mutant& mutant : mutants_of(program, registry.languages.at("c"), 100)) {
    EXPECT_THAT(mutant.program.files[0].text, testing::HasSubstr(kept));
    names.push_back(mutant.name);
  }
  EXPECT_THAT(names, testing::Contains(testing::EndsWith("'<' to '<='")));
  EXPECT_EQ(mutants_of(program, registry.languages.at("c"), 1).size(), 1);
}

}  // namespace
}  // namespace grader
