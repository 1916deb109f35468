#include "course/marking_plan.h"

#include "course/policy/mark.h"

namespace grader {
namespace {

/// The attempts that may count for one problem, oldest first.
std::vector<Candidate> offered_for(std::size_t problem, const std::vector<AttemptSelections>& attempts,
                                   const Assignment& assignment) {
  std::vector<Candidate> offered;
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    const std::vector<Selection>& selections = attempts[i].problems;
    if (selections[problem].offers_something()) {
      offered.push_back({problem, i, selections[problem]});
    } else if (attempts.size() > 1 && !attempts[i].doubtful.empty()) {
      // Passing over an attempt that could not be read would silently grade another.
      offered.push_back(
          {problem,
           i,
           {.obstacle = Note{Note::Level::blocking,
                             "an attempt holds a file that could not be used: " + attempts[i].doubtful[0],
                             kSettleByOverride}}});
    }
  }
  std::vector<Candidate> counting;
  for (std::size_t i = 0; i < offered.size(); ++i) {
    if (may_count(assignment.policy.attempt, i, offered.size())) counting.push_back(std::move(offered[i]));
  }
  return counting;
}

}  // namespace

Marking plan_marking(const HandIn& hand_in, const Override& override, const Assignment& assignment,
                     const Registry& registry) {
  Marking marking;
  std::vector<AttemptSelections> attempts;
  for (const Attempt& attempt : hand_in.attempts) {
    const AttemptSelections& selections = attempts.emplace_back(select_files(attempt, assignment, registry));
    marking.doubtful.insert(marking.doubtful.end(), selections.doubtful.begin(), selections.doubtful.end());
    for (std::size_t i = 0; i < attempt.files.size(); ++i)
      marking.files.emplace_back(attempt.files[i].entry, selections.reasons[i]);
  }

  for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem) {
    const PartOverride& chosen = override.parts[problem];
    std::vector<Candidate> offered = offered_for(problem, attempts, assignment);
    if (!chosen.files.empty()) {
      // A replacement is as late as what it replaces.
      std::optional<std::size_t> attempt = chosen.attempt;
      if (!attempt && !attempts.empty())
        attempt = offered.empty() ? attempts.size() - 1 : offered.back().attempt;
      const std::string name = clean_source_name(chosen.files[0].name, registry);
      offered = {
          {problem, attempt, {chosen.files, allowed_language(name, assignment.problems[problem], registry)}}};
      std::erase_if(marking.doubtful, [&](const std::string& doubt) { return doubt == name; });
    }
    for (Candidate& candidate : offered) {
      if (!chosen.language.empty()) candidate.selection.language = chosen.language;
      marking.candidates.push_back(std::move(candidate));
    }
  }
  return marking;
}

}  // namespace grader
