// Runs the suite, or the one case that is named.
#include <gtest/gtest.h>

#include "case_record.h"

namespace {

void record_test(const char* status, const testing::TestInfo& test, const std::string& message) {
  const std::string name = std::string(test.test_suite_name()) + "." + test.name();
  const std::string place = std::string(test.file()) + ":" + std::to_string(test.line());
  record_case(status, name.c_str(), name.c_str(), message.c_str(), place.c_str());
}

class Recorder : public testing::EmptyTestEventListener {
 public:
  explicit Recorder(bool runs_all) : runs_all_(runs_all) {}

 private:
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    std::string message;
    for (int i = 0; i < result.total_part_count(); ++i) {
      if (result.GetTestPartResult(i).failed())
        message += std::string(result.GetTestPartResult(i).message()) + "\n";
    }
    record_test(result.Failed() ? "fail" : result.Skipped() ? "skip" : "pass", test, message);
  }

  void OnTestProgramEnd(const testing::UnitTest& all) override {
    for (int i = 0; runs_all_ && i < all.total_test_suite_count(); ++i) {
      const testing::TestSuite& suite = *all.GetTestSuite(i);
      for (int j = 0; j < suite.total_test_count(); ++j) {
        if (!suite.GetTestInfo(j)->should_run()) record_test("skip", *suite.GetTestInfo(j), "");
      }
    }
  }

  bool runs_all_;
};

}  // namespace

/// The linker takes the suite's own main before this one, and this one before the program's.
int main(int count, char** arguments) {
  testing::InitGoogleTest(&count, arguments);
  return RUN_ALL_TESTS();
}

extern "C" int __real_main(int count, char** arguments);

/// The linker starts this in place of main.
extern "C" int __wrap_main(int count, char** arguments) {
  // A death test in the threadsafe style starts the program again, with GoogleTest's own arguments.
  if (record_key[0] == '\0') return __real_main(count, arguments);
  testing::GTEST_FLAG(filter) = count > 1 ? arguments[1] : "*";
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Recorder(count == 1));
  arguments[1] = nullptr;
  return __real_main(1, arguments);
}
