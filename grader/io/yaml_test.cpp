#include "io/yaml.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "tests/support/host.h"

namespace grader {
namespace {

using testing::HasSubstr;

std::string error_in(const std::string& text) {
  const support::Folder folder;
  try {
    Yaml::load(folder.write("f.yaml", text)).allow_keys("a b");
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(Yaml, RefusesWhatYamlCppLetsThrough) {
  EXPECT_THAT(error_in("a: 1\na: 2"), HasSubstr("f.yaml:2: the key 'a' appears twice"));
  EXPECT_THAT(error_in("a: &x [*x]"), HasSubstr("cannot contain itself"));
  EXPECT_THAT(error_in("a: 1\n---\nb: 2"), HasSubstr("f.yaml:3: expected the end of the file"));
  EXPECT_THAT(error_in("a: 1\nb: \xc7\xd5"), HasSubstr("f.yaml:2: this is not UTF-8"));
  EXPECT_THAT(error_in("a:\n\tb: 1"), HasSubstr("not tabs"));
  EXPECT_THAT(error_in("```yaml\na: 1\n```"), HasSubstr("remove the lines with"));
  EXPECT_THAT(error_in("a:\u00a01\nb: 2"), HasSubstr("no-break spaces"));
  EXPECT_THAT(error_in("a:1"), HasSubstr("with a space after the colon"));
}

TEST(Yaml, HasLimitsOnSizeAndNesting) {
  EXPECT_EQ(error_in("a: " + std::string(31, '[') + std::string(31, ']')), "");
  EXPECT_THAT(error_in("a: " + std::string(100'000, '[')), HasSubstr("limit of 32 levels"));
  EXPECT_THAT(error_in("a: " + std::string(300'000, 'x')), HasSubstr("the limit is 256 KiB"));
}

TEST(Yaml, ReadsNumbersInDecimal) {
  const support::Folder folder;
  const Yaml yaml = Yaml::load(folder.write("f.yaml", "a: 010\nb: 1.5"));
  EXPECT_EQ(yaml["a"].integer(0, 99), 10);
  EXPECT_EQ(yaml["a"].text(), "010");
  EXPECT_THROW(yaml["b"].integer(0, 99), InputError);
}

}  // namespace
}  // namespace grader
