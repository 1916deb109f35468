#pragma once

#include "cache/state_folder.h"
#include "course/model/assignment.h"
#include "judge/judge.h"
#include "problem/catalog.h"
#include "tests/support/fake_executor.h"
#include "tests/support/sum_course.h"

namespace support {

/// The whole judge, with the bundled plugins, in this process and on a FakeExecutor. That knows kWrongSum,
/// and that `for (;;)` never ends.
class FakeJudging : public SumCourse {
 protected:
  FakeJudging();

  /// The source of a C program that behaves so.
  std::string fake_program(Behaviour behaviour);
  std::string printing(const std::string& output);

  grader::Descriptor descriptor() const { return catalog.find(sum); }
  grader::Problem snapshot() const;
  /// Judges one file on `sum`.
  grader::Judgement judge_file(const std::string& name, const std::string& source,
                               const grader::JudgeOptions& options = {}) const;
  Json grade_json(const std::string& name, const std::string& source,
                  const grader::JudgeOptions& options = {}) const {
    return judge_file(name, source, options).grade;
  }
  /// Checks that `sum` cannot be judged, for that reason.
  void expect_invalid(const std::string& reason) const;

  /// Grades the class, writes the reports, and returns `grades`. Empty inputs are the assignment's.
  const Json& batch(const grader::BatchInputs& inputs = {});
  void expect_refusal(const grader::BatchInputs& inputs, const std::string& reason);

  FakeExecutor executor;
  grader::Registry registry;
  grader::StateFolder state{home / "state"};
  grader::Runner runner{executor, state.scratch};
  grader::Builder builder{registry.languages, runner, state.builds, state.header_uses, {}};
  grader::JudgeTools tools{registry, builder, runner, state.blobs, state.results};
  grader::Catalog catalog;

 private:
  int programs_ = 0;
};

/// The message of the InputError that `action` throws; empty if there is none.
std::string refusal_of(const std::function<void()>& action);

}  // namespace support
