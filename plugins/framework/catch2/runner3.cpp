// Runs a suite under Catch2 3, or the one case that is named.
#include <catch2/catch_all.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/reporters/catch_reporter_streaming_base.hpp>

#include "case_record.h"

namespace {

void record_test(const char* status, const Catch::TestCaseInfo& test, const std::string& message) {
  const std::string place = std::string(test.lineInfo.file) + ":" + std::to_string(test.lineInfo.line);
  record_case(status, test.name.c_str(), test.name.c_str(), message.c_str(), place.c_str());
}

class Recorder : public Catch::StreamingReporterBase {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "Records for the judge"; }

  void assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return;
    if (result.hasExpression()) message_ += result.getExpressionInMacro() + "\n";
    if (result.hasExpandedExpression())
      message_ += "with expansion: " + result.getExpandedExpression() + "\n";
    if (result.getResultType() == Catch::ResultWas::ThrewException) message_ += "threw an exception:\n";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) message_ += "threw nothing\n";
    for (const Catch::MessageInfo& info : stats.infoMessages) message_ += info.message + "\n";
    if (result.hasMessage()) message_ += std::string(result.getMessage()) + "\n";
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    const Catch::Counts& counts = stats.totals.testCases;
    record_test(counts.failed > 0                                     ? "fail"
                : counts.total() > counts.passed + counts.failedButOk ? "skip"
                                                                      : "pass",
                *stats.testInfo, message_);
    message_.clear();
    StreamingReporterBase::testCaseEnded(stats);
  }

 private:
  std::string message_;
};

}  // namespace

CATCH_REGISTER_REPORTER("judge", Recorder)

/// The linker starts this in place of main, whether or not the program or the suite has one.
extern "C" int __wrap_main(int count, char** arguments) {
  std::vector<const char*> words{arguments[0], "--reporter", "judge", "--order", "decl"};
  // Catch2 takes any name for a pattern, so the case is chosen by a tag that only it is given.
  if (count > 1) words.push_back("[chosen-by-judge]");
  for (const Catch::TestCaseHandle& handle : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
    auto& test = const_cast<Catch::TestCaseInfo&>(handle.getTestCaseInfo());
    if (count == 1 && test.isHidden()) record_test("skip", test, "");
    if (count > 1 && test.name == arguments[1]) test.tags.emplace_back("chosen-by-judge");
  }
  // Its status is the number of failures, and the records tell of those.
  Catch::Session().run(static_cast<int>(words.size()), words.data());
  return 0;
}
