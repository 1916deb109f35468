#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <set>

#include "build/failure.h"
#include "build/partial_suite.h"
#include "core/error.h"
#include "core/strings.h"
#include "intake/sources.h"
#include "io/hash.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/tasks/suite/case_records.h"
#include "judge/tasks/suite/controls.h"
#include "judge/tasks/suite/suite.h"
#include "judge/tasks/suite/suite_source.h"
#include "judge/tasks/suite/visible_part.h"
#include "judge/tasks/test_run.h"

namespace grader {

namespace {

constexpr std::size_t kMaxSuiteCases = 2000;

/// "a, b, c and 4 more"
std::string some_names_of(const std::vector<CaseRecord>& cases) {
  constexpr std::size_t kMaxNamed = 10;
  Strings names;
  for (std::size_t i = 0; i < std::min(cases.size(), kMaxNamed); ++i) names.push_back(cases[i].name);
  return join(names, ", ") +
         (cases.size() > kMaxNamed ? fmt::format(" and {} more", cases.size() - kMaxNamed) : "");
}

class CaseListing {
 public:
  CaseListing(const TaskSettings& task, const Program& reference, const Limits& limits, Builder& builder,
              const Runner& runner, const BlobCache& blobs, const RecordCache& records)
      : task_(task),
        reference_(reference),
        limits_(limits),
        builder_(builder),
        runner_(runner),
        records_(records),
        source_(task.files.at(kSuite), *reference.language),
        key_(content_hash({"", source_.files})),
        blank_test_{.input = blobs.store(key_), .answer = blobs.store("")} {}

  ListedTests list(const std::function<bool(const std::string&)>& is_visible) {
    read_cases();
    for (const CaseRecord& each : cases_) {
      TestCase& test = listed_.tests.emplace_back(blank_test_);
      test.name = each.name;
      test.visible = each.visibility.empty()
                         ? task_.settings.contains(kShowsUnmarked) || is_visible(each.name)
                         : each.visibility == "visible";
      if (task_.settings.contains(kHasOwnPoints))
        listed_.points[each.name] = std::max(each.points.value_or(0), 0.0);
      test.arguments = {each.selector};
    }
    add_visible_part();
    add_controls();
    return std::move(listed_);
  }

 private:
  /// What the program prints when it runs that case, or all. `failure` says how it ended, unless well.
  struct Output {
    std::vector<CaseRecord> cases;
    std::string failure;
  };

  Output run(const Program& program, const Strings& selector, bool must_pass) const {
    const std::string key = hash_of_parts(
        concatenated({"suite", program.build.value().files, runner_.mode_name(), key_}, selector));
    if (const std::optional<std::string> known = records_.find(key))
      return {parse_case_records(*known, key_)};
    Limits limits = limits_;
    if (selector.empty()) limits.time = std::max<Milliseconds>(10 * limits.time, std::chrono::minutes(2));
    TestCase test = blank_test_;
    test.arguments = selector;
    const TemporaryFile file = runner_.temporary();
    sandbox::Command command = command_for_test(program, limits, test);
    command.output = file.path();
    const sandbox::Result result = runner_.run(command);
    const std::string text = read_or_empty(file.path());
    Output output{parse_case_records(text, key_),
                  result.succeeded() ? "" : describe_with_errors(result, command.limits)};
    // A failure may be this machine's, such as a library that is yet to be installed.
    const bool has_passed = result.succeeded() && std::ranges::none_of(output.cases, &CaseRecord::has_failed);
    if (has_passed || (!must_pass && result.ending != sandbox::Ending::starved)) records_.store(key, text);
    return output;
  }

  void read_cases() {
    if (has_partial_suite(reference_.log)) {
      Recipe whole = reference_.variants->recipe;
      whole.allows_partial_suite = false;
      builder_.build_tool(whole, "reference solver");  // throws, with the compiler's own words
    }
    const Output output = run(reference_, {}, true);
    if (const auto failed = std::ranges::find_if(output.cases, &CaseRecord::has_failed);
        failed != output.cases.end())
      throw InputError(fmt::format("the reference fails {}: {}",
                                   failed->name.empty() ? "the suite" : failed->name,
                                   first_lines(printable(failed->message), kMaxCaseMessageLines)));
    if (!output.failure.empty()) throw std::runtime_error("under the suite, the reference " + output.failure);
    std::map<std::string, int> uses_of_name;
    std::set<std::string> selectors;
    for (CaseRecord each : output.cases) {
      if (task_.settings.contains(kHasTitles) && !each.title.empty()) each.name = each.title;
      if (const int uses = ++uses_of_name[each.name]; uses > 1) each.name += fmt::format(" ({})", uses);
      (each.status == "pass" ? cases_ : skipped_).push_back(each);
      if (each.status == "pass" && !selectors.insert(each.selector).second)
        throw InputError("two cases of the suite are named " + each.selector);
    }
    if (!skipped_.empty())
      listed_.remarks.push_back("these cases are skipped or never run, and count for nothing: " +
                                some_names_of(skipped_));
    if (cases_.empty() || cases_.size() > kMaxSuiteCases)
      throw InputError(fmt::format("the reference ran {} of the suite; from 1 to {} are needed",
                                   count_of(cases_.size(), "case"), kMaxSuiteCases));
  }

  /// Null if the reference does not compile with those files.
  const Program* reference_with(const char* name, const std::vector<SourceFile>& files) const {
    try {
      return &builder_.variant_of(reference_, name, [&](Recipe& recipe) { use_suite(task_, files, recipe); });
    } catch (const CompileFailure&) {
      return nullptr;
    }
  }

  /// For each case that `is_asked`: whether the program passes it. The cases that a run of all does not
  /// reach, as after a crash, run alone.
  std::vector<char> passes_of(const Program& program,
                              const std::function<bool(std::size_t)>& is_asked) const {
    std::map<std::string, bool> has_passed;
    for (const CaseRecord& each : run(program, {}, false).cases)
      has_passed.emplace(each.selector, each.status == "pass");
    std::vector<char> passes(cases_.size());
    for_each_index(cases_.size(), runner_.slots(), [&](std::size_t i) {
      const std::string& selector = cases_[i].selector;
      if (!is_asked(i)) return;
      const auto known = has_passed.find(selector);
      passes[i] = static_cast<char>(known != has_passed.end()
                                        ? known->second
                                        : is_pass(run(program, {selector}, false).cases, selector));
    });
    return passes;
  }

  void add_code_of(const CaseRecord& record, CaseCode& code) const {
    code.definitions.merge(source_.definitions_of(record));
    code.files.insert(record.file);
  }

  /// Hides the cases of which `test` says so, and tells the author why.
  void hide_cases(const std::function<bool(std::size_t)>& test, const std::string& reason) {
    std::vector<CaseRecord> hidden;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (!listed_.tests[i].visible || !test(i)) continue;
      listed_.tests[i].visible = false;
      hidden.push_back(cases_[i]);
    }
    if (!hidden.empty())
      listed_.remarks.push_back(
          fmt::format("these cases stay hidden, since {}: {}", reason, some_names_of(hidden)));
  }

  void add_visible_part() {
    const auto is_visible = [&](std::size_t i) { return listed_.tests[i].visible; };
    const auto code_of_cases = [&](bool visible) {
      CaseCode code;
      for (std::size_t i = 0; i < cases_.size(); ++i) {
        if (is_visible(i) == visible) add_code_of(cases_[i], code);
      }
      return code;
    };
    if (std::ranges::all_of(listed_.tests, &TestCase::visible)) return;
    CaseCode hidden = code_of_cases(false);
    hide_cases(
        [&](std::size_t i) {
          return std::ranges::any_of(source_.definitions_of(cases_[i]), [&](const DeclarationId& id) {
            return hidden.definitions.contains(id);
          });
        },
        "their code is that of hidden cases too. Give them a test function of their own");
    if (std::ranges::none_of(listed_.tests, &TestCase::visible)) return;

    const CaseCode visible = code_of_cases(true);
    hidden = code_of_cases(false);
    for (const CaseRecord& each : skipped_) {
      for (const DeclarationId& id : source_.definitions_of(each)) {
        if (!visible.definitions.contains(id)) hidden.definitions.insert(id);
      }
    }
    std::vector<SourceFile> files = visible_part_of(source_, visible, hidden);
    const Program* program = reference_with(kVisibleSuite, files);
    const char* const reason =
        "they cannot be run apart from the hidden ones. Put them into files of their own";
    if (program == nullptr || has_partial_suite(program->log) || still_holds_hidden_case(*program))
      return hide_cases([](std::size_t) { return true; }, reason);
    const std::vector<char> passes = passes_of(*program, is_visible);
    // The code of any that fail stays in the part, but the author meant it to be seen.
    hide_cases([&](std::size_t i) { return passes[i] == 0; }, reason);
    listed_.files[kVisibleSuite] = std::move(files);
  }

  /// A case whose function was emptied may still be listed, but one that was not found in the source must be
  /// gone.
  bool still_holds_hidden_case(const Program& program) const {
    const std::vector<CaseRecord> left = run(program, {}, false).cases;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (!listed_.tests[i].visible && source_.definitions_of(cases_[i]).empty() &&
          std::ranges::count(left, cases_[i].selector, &CaseRecord::selector) > 0)
        return true;
    }
    return false;
  }

  void add_controls() {
    std::vector<SourceFile> files =
        control_suite(source_, cases_, reference_.language->harness.manifest.value());
    const bool has_any = !std::ranges::equal(files, source_.files, {}, &SourceFile::text, &SourceFile::text);
    const Program* program = has_any ? reference_with(kControlSuite, files) : nullptr;
    const std::vector<char> passes = program == nullptr
                                         ? std::vector<char>(cases_.size(), 1)
                                         : passes_of(*program, [](std::size_t) { return true; });
    std::vector<CaseRecord> unguarded;
    for (std::size_t i = 0; i < cases_.size(); ++i) {
      if (passes[i] == 0) listed_.tests[i].checker_arguments = {kControlSuite};
      if (passes[i] != 0) unguarded.push_back(cases_[i]);
    }
    if (program != nullptr) listed_.files[kControlSuite] = std::move(files);
    if (!unguarded.empty())
      listed_.remarks.push_back(
          "no failing assertion could be added to these cases, so a forged pass of them goes unnoticed: " +
          some_names_of(unguarded));
  }

  const TaskSettings& task_;
  const Program& reference_;
  Limits limits_;
  Builder& builder_;
  const Runner& runner_;
  const RecordCache& records_;
  SuiteSource source_;
  /// What the runner's records begin with.
  std::string key_;
  TestCase blank_test_;
  /// Those that the reference passes, and those that it does not run.
  std::vector<CaseRecord> cases_;
  std::vector<CaseRecord> skipped_;
  ListedTests listed_;
};

}  // namespace

ListedTests list_cases(const TaskSettings& task, const Program& reference, const Limits& for_one_test,
                       const std::function<bool(const std::string&)>& is_visible, Builder& builder,
                       const Runner& runner, const BlobCache& blobs, const RecordCache& records) {
  return CaseListing(task, reference, for_one_test, builder, runner, blobs, records).list(is_visible);
}

}  // namespace grader
