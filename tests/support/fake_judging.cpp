#include "tests/support/fake_judging.h"

#include "build/framework_kind.h"
#include "build/language_kind.h"
#include "core/error.h"
#include "course/batch/batch.h"
#include "course/files/assignment_file.h"
#include "course/import/importer_kind.h"
#include "course/report/report_folder.h"
#include "course/report/reporter_kind.h"
#include "intake/sources.h"
#include "judge/checker_kind.h"
#include "judge/checks/outside_check.h"
#include "judge/descriptor_keys.h"
#include "prepare/snapshot.h"
#include "problem/unpacked.h"

namespace support {

FakeJudging::FakeJudging()
    : catalog({home / "problems"}, {registry, home / "testdata", grader::descriptor_keys(),
                                    [this](const fs::path& archive) {
                                      return unpacked_copy(archive, state.archives, state.scratch);
                                    },
                                    [this](const std::vector<grader::SourceFile>& files) {
                                      return kept_copy(files, state.archives, state.scratch);
                                    }}) {
  const std::vector<fs::path> roots{build_folder() / "share/grader/plugins"};
  const grader::LazyBuildTools lazy = at_hand(builder, runner);
  EXPECT_EQ(grader::load_plugins({language_kind(registry, roots, lazy), framework_kind(registry, lazy),
                                  checker_kind(registry, lazy), check_kind(registry, lazy),
                                  importer_kind(registry, lazy), reporter_kind(registry, lazy)},
                                 roots),
            Strings());
  executor.define("a == 10 ? 7", [](FakeRun& run) {
    print_sum(run);
    if (two_numbers(run).first == 10) run.output = "7\n";
  });
  executor.define("for (;;)", [](FakeRun& run) {
    run.result = {.ending = sandbox::Ending::cpu_limit, .cpu_time = run.command.limits.cpu_time};
  });
}

std::string FakeJudging::fake_program(Behaviour behaviour) {
  std::string source = "int main() { return behaviour(" + std::to_string(++programs_) + "); }\n";
  executor.define(source, std::move(behaviour));
  return source;
}

std::string FakeJudging::printing(const std::string& output) {
  return fake_program([output](FakeRun& run) { run.output = output; });
}

grader::Problem FakeJudging::snapshot() const {
  return take_snapshot(descriptor(), tools);
}

grader::Judgement FakeJudging::judge_file(const std::string& name, const std::string& source,
                                          const grader::JudgeOptions& options) const {
  return grader::Judge(snapshot(), tools).grade(make_submission({{name, source}}, {}, registry), options);
}

void FakeJudging::expect_invalid(const std::string& reason) const {
  EXPECT_THAT(refusal_of([this] { snapshot(); }), HasSubstr(reason));
}

const Json& FakeJudging::batch(const grader::BatchInputs& inputs) {
  grader::Assignment loaded = load_assignment(
      assignment, [this](const std::string& name, const fs::path& base) { return catalog.find(name, base); },
      registry);
  loaded.inputs.prefer(inputs);
  std::deque<grader::Judge> judges;
  for (const grader::AssignedProblem& problem : loaded.problems)
    judges.emplace_back(take_snapshot(problem.descriptor, tools), tools);
  const grader::JudgeFunction judge = [&](std::size_t problem, const grader::Submission& submission,
                                          grader::Purpose) { return judges[problem].grade(submission, {}); };
  const sandbox::OwnedFolder scratch = state.scratch.folder();
  const auto prepare_judge = [&](std::size_t) { return grader::JudgeFunction(judge); };
  const grader::Batch graded =
      grade_class(loaded, {{download, out, scratch.path()}, prepare_judge}, registry);
  grader::ReportFolder(out).publish(graded.book, registry.reporters.names(), registry, true);
  return grades = Json::parse(report("grades.json"));
}

void FakeJudging::expect_refusal(const grader::BatchInputs& inputs, const std::string& reason) {
  EXPECT_THAT(refusal_of([&] { batch(inputs); }), HasSubstr(reason));
}

std::string refusal_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const grader::InputError& error) {
    return error.what();
  }
  return "";
}

}  // namespace support
