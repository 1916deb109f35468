// Runs the suite, or the one case that is named.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>

#include "case_record.h"

namespace {

class Recorder : public Catch::StreamingReporterBase<Recorder> {
 public:
  using StreamingReporterBase::StreamingReporterBase;

  static std::string getDescription() { return "Records for the judge"; }

  void assertionStarting(const Catch::AssertionInfo& /*assertion*/) override {}

  bool assertionEnded(const Catch::AssertionStats& stats) override {
    const Catch::AssertionResult& result = stats.assertionResult;
    if (result.isOk()) return true;
    if (result.hasExpression()) message_ += result.getExpressionInMacro() + "\n";
    if (result.hasExpandedExpression())
      message_ += "with expansion: " + result.getExpandedExpression() + "\n";
    if (result.getResultType() == Catch::ResultWas::ThrewException) message_ += "threw an exception:\n";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) message_ += "threw nothing\n";
    for (const Catch::MessageInfo& info : stats.infoMessages) message_ += info.message + "\n";
    return true;
  }

  void testCaseEnded(const Catch::TestCaseStats& stats) override {
    std::string selector;
    for (const char each : stats.testInfo.name) {
      if (std::strchr("\\,[]*\"~", each) != nullptr) selector += '\\';
      selector += each;
    }
    record_case(stats.totals.testCases.failed > 0 ? "fail" : "pass", stats.testInfo.name.c_str(),
                selector.c_str(), message_.c_str());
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
  Catch::Session session;
  session.configData().reporterName = "judge";
  session.configData().testsOrTags.assign(arguments + 1, arguments + count);
  return session.run();
}
