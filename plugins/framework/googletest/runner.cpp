// Runs the suite, or the one case that is named.
#include <gtest/gtest.h>

#include "case_record.h"

namespace {

class Recorder : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    std::string message;
    for (int i = 0; i < result.total_part_count(); ++i) {
      if (result.GetTestPartResult(i).failed())
        message += std::string(result.GetTestPartResult(i).message()) + "\n";
    }
    const std::string name = std::string(test.test_suite_name()) + "." + test.name();
    record_case(result.Failed()    ? "fail"
                : result.Skipped() ? "skip"
                                   : "pass",
                name.c_str(), name.c_str(), message.c_str());
  }
};

}  // namespace

/// The linker starts this in place of main, whether or not the program or the suite has one.
extern "C" int __wrap_main(int count, char** arguments) {
  testing::GTEST_FLAG(filter) = count > 1 ? arguments[1] : "*";
  count = 1;
  testing::InitGoogleTest(&count, arguments);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Recorder);
  return RUN_ALL_TESTS();
}
