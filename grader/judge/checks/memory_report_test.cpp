#include "judge/checks/memory_report.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/submission.h"

namespace grader {
namespace {

TEST(MemoryReport, NamesTheStudentsLineAndQuotesNothing) {
  const std::vector<SourceFile> files{{"main.c", "\n\n\n", false, SourceFile::Owner::problem},
                                      {"list.c", "\n\n\n"}};
  EXPECT_EQ(
      memory_fault_in("LeakCheck: allocated at ../asan.cpp:69 /box/list.c:2 /box/main.c:3 secret", files)
          .value()
          .text(),
      "list.c:2: a memory leak: what is allocated here is never freed");
  EXPECT_FALSE(memory_fault_in("LeakCheck: allocated at /box/main.c:3", files));
  EXPECT_FALSE(memory_fault_in("list.c:31337: runtime error: secret", files));
  EXPECT_FALSE(memory_fault_in("mylist.c:2: runtime error: secret", files));
}

}  // namespace
}  // namespace grader
