// Runs the suite, or the one case that is named.
#define CATCH_CONFIG_RUNNER
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>

#include "case_record.h"

namespace {

std::string selector_of(const Catch::TestCaseInfo& test) {
  std::string selector;
  for (const char each : test.name) {
    if (std::string("\\,[]*\"~").find(each) != std::string::npos) selector += '\\';
    selector += each;
  }
  return selector;
}

void record_test(const char* status, const Catch::TestCaseInfo& test, const std::string& message) {
  const std::string place = std::string(test.lineInfo.file) + ":" + std::to_string(test.lineInfo.line);
  record_case(status, test.name.c_str(), selector_of(test).c_str(), message.c_str(), place.c_str());
}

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
    record_test(stats.totals.testCases.failed > 0 ? "fail" : "pass", stats.testInfo, message_);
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
  // Catch2 takes any name for a pattern, so the case is chosen by a tag that only it is given.
  if (count > 1) session.configData().testsOrTags = {"[chosen-by-judge]"};
  for (const Catch::TestCase& test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
    if (count == 1 && test.isHidden()) record_test("skip", test, "");
    if (count == 1 || selector_of(test) != arguments[1]) continue;
    std::vector<std::string> tags = test.tags;
    tags.emplace_back("chosen-by-judge");
    Catch::setTags(const_cast<Catch::TestCase&>(test), tags);
  }
  return session.run();
}
