#pragma once

#include <string>

#include "tests/support/classroom.h"

namespace support {

/// Makes `sum` a problem with unit tests.
class SuiteProblem : public Classroom {
 protected:
  /// The reference goes into solution/. `more` is for the end of problem.yaml.
  void use(const std::string& framework, const Files& reference, const Files& suite,
           const std::string& more = "") {
    fs::remove_all(home / "sum");
    Strings names;
    for (const auto& [name, text] : suite) names.push_back(name);
    add_files(suite);
    for (const auto& [name, text] : reference) add_files({{"solution/" + name, text}});
    describe("reference: solution/\nscoring: per_test\nsuite: {framework: " + framework + ", files: [" +
             grader::join(names, ", ") + "]}\n" + more);
  }

  /// Submits a folder with those files.
  Json submit_folder(const Files& files) {
    fs::remove_all(home / "work");
    for (const auto& [name, text] : files) home.write("work/" + name, text);
    return grader({"submit", sum, home / "work", "--json"}).json();
  }
};

/// Unity has no Debian package, so this stands in for the part of it that the runner uses.
inline Files with_unity(Files tests) {
  tests["unity.h"] = R"(typedef void (*UnityTestFunction)(void);
#define UNITY_COUNTER_TYPE int
extern struct Counts { int TestFailures, TestIgnores; } Unity;
void UnityDefaultTestRun(UnityTestFunction, const char*, int);
#define RUN_TEST(test) UnityDefaultTestRun(test, #test, __LINE__)
)";
  tests["unity.c"] = R"(#include "unity.h"
struct Counts Unity;
void UnityDefaultTestRun(UnityTestFunction test, const char* name, int line) { (void)name, (void)line; test(); }
)";
  return tests;
}

}  // namespace support
