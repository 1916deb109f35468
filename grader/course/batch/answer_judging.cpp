

#include "course/batch/answer_judging.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/grade.h"
#include "core/gradebook.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/batch/problem_names.h"
#include "course/batch/selection.h"
#include "course/download/hand_ins.h"
#include "intake/candidate.h"
#include "intake/candidate_choice.h"
#include "language/language.h"
#include "language/references.h"

namespace grader {

namespace {

class AnswerJudging {
 public:
  AnswerJudging(Answer& answer, const JudgeFunction& judge, const Assignment& assignment,
                const Registry& registry)
      : answer_(answer),
        selection_(answer.selection),
        judge_(judge),
        assignment_(assignment),
        registry_(registry) {}

  int run() {
    const Purpose purpose =
        selection_.candidates.size() == 1 && !selection_.is_guess ? Purpose::grading : Purpose::trial;
    CandidateChoice choice = choose_candidate(
        selection_.candidates, [&](const Candidate& candidate) { return judge(load(candidate), purpose); });
    if (selection_.is_guess &&
        (choice.candidate == nullptr ||
         (choice.grade.score && (!passes_samples(choice.grade) || choice.grade.score == 0))))
      return tests_run_;
    if (choice.candidate == nullptr) {
      for (const Candidate* rival : choice.rivals) selection_.files.push_back(rival->start());
      block(choice.rivals.empty() ? choice.obstacle
                                  : "it is unclear which program to grade: " + starts_of(choice.rivals));
      return tests_run_;
    }
    const Candidate& candidate = *choice.candidate;
    const bool needs_explanation = purpose == Purpose::trial && choice.grade.first_failure() != nullptr;
    answer_.grade = needs_explanation ? judge(load(candidate), Purpose::grading) : std::move(choice.grade);
    selection_.files = candidate.files;
    selection_.is_verbatim = candidate.is_verbatim;
    remark_on_choice(candidate);
    if (answer_.grade->score && !passes_samples(*answer_.grade) && !candidate.is_verbatim)
      look_into_failure(candidate);
    return tests_run_;
  }

 private:
  Submission load(Candidate candidate) const {
    candidate.rules = assignment_.problems[answer_.problem].hand_in;
    Submission submission = load_submission(candidate, assignment_.inputs.encoding, registry_);
    submission.circumstances = answer_.circumstances;
    return submission;
  }

  Grade judge(const Submission& submission, Purpose purpose) {
    Judgement judgement = judge_(answer_.problem, submission, purpose);
    tests_run_ += judgement.tests_run;
    return std::move(judgement.grade);
  }

  void block(const std::string& text) {
    selection_.obstacle = Note{Note::Level::blocking, text, kSettleByOverride};
  }

  void remark_on_choice(const Candidate& chosen) {
    if (!chosen.remark.empty()) selection_.remarks.push_back({.text = chosen.remark});
    std::vector<const Candidate*> others;
    for (const Candidate& candidate : selection_.candidates) {
      const bool is_new = others.empty() || others.back()->start().location != candidate.start().location;
      const bool is_part_of_it =
          std::ranges::count(chosen.files, candidate.start().location, &StoredFile::location) > 0;
      const bool is_test =
          looks_like_test(candidate.start().name, registry_.languages.at(candidate.language)) &&
          !candidate.is_likely;
      if (is_new && !is_part_of_it && !is_test) others.push_back(&candidate);
    }
    const std::string& name = chosen.start().name;
    const Strings& patterns = assignment_.problems[answer_.problem].file_patterns;
    if (selection_.is_guess) {
      selection_.remarks.push_back(
          {.text = name + " is not named for this problem alone; it was graded since it passes the samples"});
    } else if (!others.empty()) {
      selection_.remarks.push_back(
          {.text = fmt::format("{} was graded, and not {}", name, starts_of(others))});
    } else if (!patterns.empty() && !chosen.is_verbatim &&
               problems_named({.name = name}, assignment_, registry_).empty() &&
               assignment_.problems.size() == 1) {
      selection_.remarks.push_back(
          {.text = fmt::format("{} is not named {}; it was graded as the only program", name,
                               join(patterns, " or "))});
    }
  }

  /// For causes that may lie in how this machine differs from the student's.
  void look_into_failure(const Candidate& candidate) {
    const Grade& grade = *answer_.grade;
    const ProjectRule& rule = registry_.languages.at(grade.language).project;
    const TestResult* failure = grade.first_failure();
    if (contains_any(failure == nullptr ? grade.compile_log : failure->errors, rule.missing_errors)) {
      const std::string text = "it needs a file, a module or a library that was not found here";
      if (selection_.is_project) return block(text);
      selection_.remarks.push_back(
          {.text = text,
           .advice = "see its messages; if the course allows that library, install it and grade again"});
    }
    for (const auto& [written, standard] : rule.dialect) {
      Submission mended = load(candidate);
      if (std::ranges::none_of(mended.files, [&, &text = written](const SourceFile& file) {
            return contains(file.text, text);
          }))
        continue;
      for (SourceFile& file : mended.files) file.text = replace_all(file.text, written, standard);
      const Grade other = judge(mended, Purpose::trial);
      if (other.score > grade.score) {
        selection_.remarks.push_back(
            {.text = fmt::format("'{}' is not standard; with '{}' it would earn {} of {}", written, standard,
                                 format_number(*other.score), format_number(other.max_score)),
             .advice = "to give that, set a 'score' in the overrides"});
      }
    }
  }

  Answer& answer_;
  Selection& selection_;
  const JudgeFunction& judge_;
  const Assignment& assignment_;
  const Registry& registry_;
  int tests_run_ = 0;
};

}  // namespace

int judge_answer(Answer& answer, const JudgeFunction& judge, const Assignment& assignment,
                 const Registry& registry) {
  return AnswerJudging(answer, judge, assignment, registry).run();
}

}  // namespace grader
