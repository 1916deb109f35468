// The task of a teacher's unit tests. The reference's run lists the cases, and each then runs in a process of
// its own.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "build/builder.h"
#include "build/failure.h"
#include "build/program.h"
#include "build/runner.h"
#include "cache/blob_cache.h"
#include "cache/record_cache.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"
#include "io/yaml.h"
#include "judge/tasks/checkers.h"
#include "judge/tasks/suite_records.h"
#include "judge/tasks/task.h"
#include "judge/tasks/test_run.h"
#include "language/language.h"
#include "language/tokens.h"
#include "plugin/checker.h"
#include "plugin/framework.h"
#include "plugin/registry.h"
#include "plugin/sources.h"
#include "problem/descriptor.h"
#include "problem/format.h"
#include "problem/formats/native_build.h"
#include "sandbox/command.h"

namespace grader {

namespace {

/// The role under which a task holds the suite's files.
constexpr const char* kSuite = "suite";
constexpr std::size_t kMaxSuiteCases = 2000;
constexpr std::size_t kMaxCaseMessageLines = 20;

class SuiteTask : public Task {
 public:
  SuiteTask(const TaskSettings& task, const Runner& runner)
      : files_(task.programs.at(kSuite).source.files),
        reads_suite_(task.settings.contains("reads_suite")),
        runner_(runner) {
    // Shorter lines, such as a closing brace, give nothing away.
    constexpr std::size_t kTellingLineBytes = 12;
    for (const SourceFile& file : files_) {
      for (const std::string& line : split(file.text, '\n')) {
        if (trim(line).size() >= kTellingLineBytes) source_lines_.emplace(trim(line));
      }
    }
  }

  std::optional<CheckerResult> run(TestRun& run, const Checkers& /*checkers*/) const override {
    const sandbox::Result result =
        run.measure(run.command(),
                    [&](const sandbox::Command& command, bool alone, const std::stop_token& cancel) {
                      return TestRun::Run{runner_.run(command, alone, cancel)};
                    })
            .result;
    run.set_errors(without_source(result.errors));
    if (result.ending != sandbox::Ending::exited) return std::nullopt;
    bool has_passed = false;
    for (const CaseRecord& record :
         parse_case_records(read_or_empty(run.command().output), read_own_file(run.test().input.path))) {
      if (!record.name.empty() && record.name != run.test().name) continue;
      if (record.status == "skip") return CheckerResult{.message = "the case was skipped"};
      if (record.status != "pass")
        return CheckerResult{.message = std::string(trim(first_lines(
                                 printable(without_source(record.message)), kMaxCaseMessageLines))),
                             .has_crashed = record.status == "error"};
      has_passed = true;
    }
    if (!result.succeeded()) return std::nullopt;
    if (has_passed) return CheckerResult{.accepted = true};
    return CheckerResult{.message = "the program ended before the case did", .has_crashed = true};
  }

  Runner::Captured make_answer(const TestCase& /*test*/,
                               const sandbox::Command& /*reference*/) const override {
    return {};
  }

  std::vector<TestCase> list_tests(const Program& reference, const Limits& for_one_test,
                                   const std::function<bool(const std::string&)>& is_visible,
                                   const BlobCache& blobs, const RecordCache& records) const override {
    const std::string key = content_hash({"", files_});
    TestCase whole{.input = blobs.store(key), .answer = blobs.store("")};
    for (const SourceFile& file : files_) {
      if (reads_suite_) whole.files[file.name] = blobs.store(file.text);
    }
    std::vector<CaseRecord> cases =
        parse_case_records(run_whole_suite(reference, for_one_test, whole, records), key);
    std::erase_if(cases, [](const CaseRecord& each) { return each.status == "skip"; });
    if (cases.empty() || cases.size() > kMaxSuiteCases)
      throw InputError(fmt::format("the reference ran {} of the suite; from 1 to {} are needed",
                                   count_of(cases.size(), "case"), kMaxSuiteCases));
    std::map<std::string, bool> has_visible_case;
    for (const CaseRecord& each : cases) has_visible_case[each.file] |= is_visible(each.name);
    std::vector<TestCase> tests;
    std::set<std::string> names;
    for (const CaseRecord& each : cases) {
      if (each.status != "pass")
        throw InputError(fmt::format("the reference fails {}: {}",
                                     each.name.empty() ? "the suite" : each.name,
                                     first_lines(printable(each.message), kMaxCaseMessageLines)));
      if (!names.insert(each.name).second) throw InputError("two cases of the suite are named " + each.name);
      TestCase& test = tests.emplace_back(whole);
      test.name = each.name;
      test.visible = is_visible(each.name);
      test.arguments = {each.selector};
      // What a program says in a visible case is shown, so it must have no hidden file to quote.
      for (const auto& [file, is_shown] : has_visible_case) {
        if (test.visible && !is_shown) test.files.erase(file);
      }
    }
    return tests;
  }

 private:
  std::string run_whole_suite(const Program& reference, Limits limits, const TestCase& whole,
                              const RecordCache& records) const {
    Strings parts{"suite", reference.build.value().files.string(), runner_.mode_name(), whole.input.hash};
    for (const SourceFile& file : files_) parts.push_back(file.name);
    const std::string key = hash_of_parts(parts);
    if (std::optional<std::string> known = records.find(key)) return *known;
    limits.time = std::max<Milliseconds>(10 * limits.time, std::chrono::minutes(2));
    const TemporaryFile output = runner_.temporary();
    sandbox::Command command = command_for_test(reference, limits, whole);
    command.output = output.path();
    const sandbox::Result result = runner_.run(command);
    std::string text = read_or_empty(output.path());
    const std::vector<CaseRecord> cases = parse_case_records(text, read_own_file(whole.input.path));
    const bool has_failure = std::ranges::any_of(
        cases, [](const CaseRecord& each) { return each.status != "pass" && each.status != "skip"; });
    if (!result.succeeded() && !has_failure)
      throw std::runtime_error("under the suite, the reference " +
                               describe_with_errors(result, command.limits));
    if (!has_failure) records.store(key, text);
    return text;
  }

  /// Without the lines that quote a whole line of the suite.
  std::string without_source(const std::string& text) const {
    Strings lines = split(text.substr(0, 64 * kKiB), '\n');
    std::erase_if(lines, [&](const std::string& line) {
      return std::ranges::any_of(source_lines_,
                                 [&](const std::string& source) { return contains(line, source); });
    });
    return join(lines, "\n");
  }

  const std::vector<SourceFile>& files_;
  bool reads_suite_;
  std::set<std::string> source_lines_;
  const Runner& runner_;
};

void read_suite(const Yaml& top, Descriptor& problem, const Registry& registry) {
  const Yaml yaml = top[kSuite];
  if (!yaml.is_mapping()) yaml.expected("{framework: NAME, files: [...]}");
  yaml.allow_keys("framework files");
  for (const char* key : {"interactor", "checker", "generate", "input", "validator"}) {
    if (top[key]) top[key].fail("this cannot go with a 'suite'");
  }
  if (top["build"]["make"]) top["build"]["make"].fail("this cannot go with a 'suite'");
  if (!top["reference"]) top["reference"].expected("a solution, whose run lists the suite's cases");
  const std::string name = registry.frameworks.read_name(yaml["framework"], registry.frameworks.names());
  const Framework& framework = registry.frameworks.at(name);
  const std::vector<SourceFile> files = read_problem_files(yaml["files"], problem.folder);
  std::vector<SourceFile> usable = files_by_language(files, registry)[framework.languages[0]];
  if (std::ranges::all_of(usable, &SourceFile::is_data)) yaml["files"].expected("files of tests for " + name);
  problem.task = {kSuite, {{kSuite, {{framework.languages[0], usable}}}}};
  if (framework.reads_suite) problem.task.settings["reads_suite"] = {};
  problem.build.harness = {.name = name, .languages = framework.languages};
  if (!framework.reads_suite) problem.build.harness.suite = std::move(usable);
  problem.checking.plugin.clear();
  problem.has_listed_tests = true;
}

/// The reference shows which files and names the suite expects of a student.
void learn_from_reference(const Yaml& top, Descriptor& problem, const Registry& registry) {
  const Submission& reference = problem.search.reference.value();
  HarnessUse& use = problem.build.harness;
  if (!contains(use.languages, reference.language))
    top["reference"].fail(use.name + " takes only " + join(use.languages, ", "));
  const Syntax& syntax = registry.languages.at(reference.language).syntax;
  std::set<std::string> names;
  for (const SourceFile& file : reference.files) {
    use.expected_files.push_back(file.name);
    for (const Token& token : tokenize(file.text, syntax)) {
      if (token.kind == Token::Kind::word && token.text.size() > 1 &&
          !contains(syntax.keywords, token.text) &&
          !contains(split_words("std in of to is no not and for from has type string"), token.text))
        names.emplace(token.text);
    }
  }
  use.public_names.assign(names.begin(), names.end());
  for (const std::string& id : use.languages)
    use.misfit[id] = "not with the tests. Check its names, parameters and types. The tests expect " +
                     join(use.expected_files, ", ");
}

std::unique_ptr<Task> make_suite_task(const TaskSettings& task, const Checking& /*checking*/,
                                      Builder& /*builder*/, const Runner& runner) {
  return std::make_unique<SuiteTask>(task, runner);
}

const Bundled<TaskType> kSuiteTask({.name = kSuite,
                                    .key = DescriptorKey{kSuite, read_suite, learn_from_reference},
                                    .has_plain_tests = false,
                                    .gives_own_verdict = true,
                                    .make = make_suite_task});

}  // namespace

}  // namespace grader
