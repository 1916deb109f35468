#include "judge/tasks/checkers.h"

#include <algorithm>

namespace grader {

Checkers::Checkers(const Checking& checking, const PluginTable<Checker>& plugins, Builder& builder,
                   const Runner& runner)
    : checking_(checking) {
  if (!checking.plugin.empty()) all_.push_back(&plugins.at(checking.plugin));
  for (const JudgingProgram& program : checking.checkers)
    all_.push_back(&own_.emplace_back(program, checking.limits, "checker", at_hand(builder, runner)));
}

void Checkers::prepare() const {
  for (const Checker* checker : all_) checker->prepare();
}

std::string Checkers::version() const {
  std::string versions;
  for (const Checker* checker : all_) versions += checker->version();
  return versions;
}

CheckerResult Checkers::check(const CheckerFiles& files, CheckerResult so_far) const {
  for (const Checker* checker : all_) {
    if (!so_far.accepted || so_far.next_pass || files.answer.empty()) break;
    CheckerResult opinion = checker->check(files);
    if (opinion.accepted && !opinion.score) opinion.score = so_far.score;
    so_far = std::move(opinion);
  }
  return so_far;
}

bool Checkers::may_give_scores() const {
  return std::ranges::any_of(all_, &Checker::may_give_scores);
}

}  // namespace grader
