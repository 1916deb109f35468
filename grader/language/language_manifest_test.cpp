#include "language/language_manifest.h"

#include <gmock/gmock.h>

#include "tests/support/fake_judging.h"

namespace grader {
namespace {

using namespace support;

TEST(LanguageManifests, OneThatExtendsAnotherChangesOnlyWhatItNames) {
  const Folder root;
  root.write(
      "base/plugin.yaml",
      "{extensions: [.x], preferred: true, variables: {level: 1}, run: [x, '-O{level}'], self_test: a}");
  root.write("own/plugin.yaml", "{extends: base, variables: {level: 2}}");
  const Language own = load_language(root / "own", {});
  EXPECT_EQ(own.run, Strings({"x", "-O2"}));
  EXPECT_FALSE(own.preferred);
  root.write("base/plugin.yaml", "{extensions: [.x], run: [y], self_test: a}");
  EXPECT_NE(load_language(root / "own", {}).version, own.version);
  root.write("base/plugin.yaml", "{extends: own}");
  EXPECT_THAT(refusal_of([&] { load_language(root / "own", {}); }), HasSubstr("does not extend this one"));
}

}  // namespace
}  // namespace grader
