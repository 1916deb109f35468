#include "course/marking.h"

#include <fmt/core.h>

#include "course/times.h"
#include "io/calendar.h"
#include "judge/compile_log.h"

namespace grader {
namespace {

using Level = Note::Level;

double share_earned(const Grade& grade) {
  if (grade.max_score > 0) return grade.score.value() / grade.max_score;
  return grade.verdict == Verdict::accepted ? 1 : 0;
}

Part mark_candidate(Candidate candidate, const HandIn& hand_in, const MarkingRules& rules) {
  const Assignment& assignment = rules.assignment;
  const Attempt nothing;
  const Attempt& attempt = candidate.attempt ? hand_in.attempts[*candidate.attempt] : nothing;
  Lateness lateness = judge_lateness(assignment, rules.extension, attempt);
  if (rules.override.waive_late || !candidate.attempt) lateness.penalty = 0;
  Selection& selection = candidate.selection;
  Part part{.grade = std::move(candidate.grade),
            .files = std::move(selection.files),
            .late = lateness.late,
            .submitted = attempt.time ? format_instant(*attempt.time, assignment.time_zone) : "",
            .penalty = lateness.penalty.value_or(0)};
  if (selection.remark) part.notes.push_back(*selection.remark);
  if (!part.grade) {
    part.notes.push_back(selection.obstacle.value());
    return part;
  }
  if (!part.grade->score) {
    part.notes.push_back({Level::blocking, "the grader failed", part.grade->message});
    return part;
  }

  const double earned = assignment.problems[candidate.problem].weight * share_earned(*part.grade);
  if (lateness.penalty || earned == 0) {
    part.score = earned * (1 - part.penalty);
  } else {
    part.notes.push_back(
        {Level::blocking,
         fmt::format(
             "earned {}, but the late penalty depends on when it was handed in, which is not recorded",
             format_number(earned)),
         "give the time with --times or --worksheet, or 'waive_late' or a 'score' in the overrides"});
  }
  if (part.grade->verdict == Verdict::compile_error && part.files.size() > 1) {
    part.notes.push_back(
        {.text = fmt::format("{} files were compiled together, and did not compile", part.files.size()),
         .advice = "if one is a stray draft, name the right ones with 'file' in the overrides"});
  } else if (part.grade->verdict == Verdict::compile_error && has_hint(part.grade->compile_log)) {
    part.notes.push_back(
        {.text = "did not compile, perhaps because of the file's encoding or the language's version",
         .advice =
             "see the hint in its compile log; --encoding, or 'language' in the overrides, may settle it"});
  }
  return part;
}

Part mark_absence(const HandIn& hand_in, const Marking& marking, const MarkingRules& rules) {
  if (!marking.doubtful.empty()) {
    Strings first = marking.doubtful;
    first.resize(std::min<std::size_t>(first.size(), 6));
    return {.notes = {{Level::blocking, "no gradable file; could not use " + join(first, ", "),
                       kSettleByOverride}}};
  }
  if (!hand_in.attempts.empty() && marking.candidates.empty()) {
    return {
        .notes = {{Level::blocking,
                   "no source code among the files, such as " + hand_in.attempts.back().files[0].claim.name,
                   kSettleByOverride}}};
  }
  if (!hand_in.sign_of_work.empty() && hand_in.attempts.empty()) {
    return {.notes = {{Level::blocking, "no source code was found, though " + hand_in.sign_of_work,
                       kSettleByOverride}}};
  }
  if (rules.has_strays && hand_in.attempts.empty()) {
    return {.notes = {{Level::blocking, "nothing was found under this name",
                       "the download holds work that is nobody's in the roster, and may be theirs; place it, "
                       "or give a 'score' in the overrides"}}};
  }
  return {.score = 0, .notes = {{.text = "nothing was handed in"}}};
}

/// Of several attempts the best counts. While one of them is unclear, so is the best, unless another is
/// perfect.
bool is_better(const Part& challenger, const Part& holder, double weight) {
  const auto rank = [&](const Part& part) {
    return part.score ? (*part.score >= weight ? weight + 2 : *part.score) : weight + 1;
  };
  return rank(challenger) >= rank(holder);
}

Part mark_problem(std::size_t problem, const HandIn& hand_in, Marking& marking, const MarkingRules& rules) {
  std::optional<Part> best;
  for (Candidate& candidate : marking.candidates) {
    if (candidate.problem != problem) continue;
    Part part = mark_candidate(std::move(candidate), hand_in, rules);
    if (!best || is_better(part, *best, rules.assignment.problems[problem].weight)) best = std::move(part);
  }
  Part part = best ? std::move(*best) : mark_absence(hand_in, marking, rules);
  const PartOverride& override = rules.override.parts[problem];
  if (part.grade && part.grade->score == 0 && !marking.doubtful.empty() && override.files.empty()) {
    part.score.reset();
    part.notes.push_back({Level::blocking,
                          fmt::format("{} earned nothing, and the real answer may be {}", part.files[0].name,
                                      marking.doubtful[0]),
                          kSettleByOverride});
  }
  part.comment = override.comment;
  part.overridden = override.score || !override.files.empty() || !override.language.empty();
  if (override.score) {
    part.score = override.score;
    part.notes.clear();
  }
  return part;
}

void sum_up(Student& student, const Override& override, bool handed_in) {
  const auto any_part = [&](const auto& test) { return std::ranges::any_of(student.parts, test); };
  student.comment = override.comment;
  student.overridden =
      override.score || override.excused || override.waive_late || any_part(&Part::overridden);
  if (any_part([](const Part& part) { return part.late.has_value(); })) {
    student.late = any_part([](const Part& part) { return part.late == true; });
  }
  if (override.score || override.excused) {
    student.score = override.score;
    student.standing = override.excused ? Standing::excused : Standing::graded;
    for (Part& part : student.parts) part.notes.clear();
    return;
  }

  student.score = 0;
  for (const Part& part : student.parts) {
    student.score = student.score && part.score ? std::optional(*student.score + *part.score) : std::nullopt;
  }
  if (any_part([](const Part& part) { return !part.score && part.grade && !part.grade->score; })) {
    student.standing = Standing::judge_error;
  } else if (!handed_in && !student.overridden) {
    student.standing = Standing::missing;
    student.notes.push_back(student.parts[0].notes.at(0));
    for (Part& part : student.parts) part.notes.clear();
  } else if (!student.score) {
    student.standing = Standing::unresolved;
  }
}

}  // namespace

Student finish_marking(HandIn hand_in, Marking marking, const MarkingRules& rules,
                       std::vector<Unmatched>& unmatched) {
  Student student = std::move(hand_in.student);
  std::set<std::filesystem::path> graded;
  for (std::size_t problem = 0; problem < rules.assignment.problems.size(); ++problem) {
    const Part& part = student.parts.emplace_back(mark_problem(problem, hand_in, marking, rules));
    for (const StoredFile& file : part.files) {
      if (part.grade) graded.insert(file.location);
    }
  }
  sum_up(student, rules.override, !hand_in.attempts.empty());

  const bool replaced =
      std::ranges::any_of(rules.override.parts, [](const PartOverride& part) { return !part.files.empty(); });
  for (const auto& [entry, reason] : marking.files) {
    if (graded.contains(entry->location)) continue;
    const bool passed_over = replaced && entry->kind == DownloadEntry::Kind::text;
    unmatched.push_back({entry->path, passed_over ? "the overrides name another file" : reason});
  }
  const double max_score = rules.assignment.max_score();
  if (student.overridden && student.score > max_score + 1e-9) {
    student.notes.push_back(
        {.text = "the score is above the maximum", .advice = "Moodle skips such a grade"});
  }
  if (student.score && !student.overridden && !marking.doubtful.empty()) {
    student.notes.push_back({.text = "also handed in, and not graded: " + marking.doubtful[0] +
                                     (marking.doubtful.size() > 1 ? ", and more" : "")});
  }
  return student;
}

}  // namespace grader
