#include "records/marking.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "course/model/decision_json.h"
#include "io/text.h"
#include "records/change_log.h"
#include "records/student_records.h"
#include "store/courses.h"
#include "store/marking.h"
#include "store/problems.h"
#include "store/rejudges.h"
#include "store/teams.h"

namespace grader {

namespace {

std::string describe_clashes(const std::vector<Clash>& clashes) {
  Strings lines{"someone else has changed this since you read it, so nothing was saved"};
  for (const Clash& clash : clashes)
    lines.push_back(fmt::format("{}: theirs is {}, and yours is {}", join(clash.path, " "),
                                excerpt(clash.saved.dump(), 300), excerpt(clash.wanted.dump(), 300)));
  return join(lines, "; ");
}

/// Marks are about the attempts that count when they are given. A comment alone does not vouch for marks that
/// are there.
Json with_attempts_read(Json change, const Standing& standing) {
  const bool judges_work =
      change.contains("rubric") || change.contains("saved_comments") ||
      (standing.decision.rubric.empty() &&
       (change.contains("comment") || change.contains("score") || change.contains("problems")));
  if (judges_work && !change.contains("attempts")) change["attempts"] = standing.counted_ids();
  return change;
}

void store_change(Database& database, const Course& course, const Assignment& assignment,
                  const std::string& user, const Json& change) {
  Decisions stored = stored_decisions(database, course.id, assignment.id, Strings{user});
  Json& own = stored.try_emplace(user, Json::object()).first->second;
  add_change(own, change, decision_for(user, assignment, {}));
  const Decision result = read_decision(decision_for(user, assignment, stored), assignment);
  if (result.excused && result.total)
    throw InputError("an excused student has no score; remove the score or the excuse");
  set_decision(database, course.id, assignment.id, user, own);
}

/// A change names a saved comment by its id, and the decision gets a copy, so that it is whole by itself.
Json with_saved_comments(Reader& store, const Course& course, const Assignment& assignment, Json change) {
  if (!member_at(change, "saved_comments").is_object()) return change;
  const std::map<std::int64_t, Json> saved = saved_comments_in(store, course.id, assignment.id);
  for (const auto& [id, is_given] : change["saved_comments"].items()) {
    if (is_given.is_null()) continue;
    const auto found = saved.find(whole_number(id).value_or(0));
    if (is_given != true || found == saved.end() || id != std::to_string(found->first))
      throw InputError("saved_comments: expected true or null for the id of one that is still saved");
    is_given = found->second;
  }
  return change;
}

}  // namespace

UnseenChanges::UnseenChanges(std::vector<Clash> found, Json present)
    : std::runtime_error(describe_clashes(found)), clashes(std::move(found)), decision(std::move(present)) {}

void change_decision(Store& store, const Course& course, const Assignment& assignment,
                     const DecisionChange& request) {
  const auto decide = [&](Database& database) {
    const Json asked = with_saved_comments(database, course, assignment, request.change);
    for (const Decision::Fault& fault : read_decision(asked, assignment).faults)
      throw InputError(fault.text());
    const StudentRecord own = records_in(database, course, assignment, {Strings{request.student}}).at(0);
    if (std::vector<Clash> clashes = clashes_of(asked, request.seen.value_or(own.decision), own.decision);
        !clashes.empty())
      throw UnseenChanges(std::move(clashes), own.decision);
    const Json change = with_attempts_read(asked, own.standing);
    const Strings members = request.is_alone ? Strings{request.student} : own.team.members;
    // An extension reaches all who ever shared work with them.
    Strings affected = members;
    for (const auto& [id, team] : teams_in(database, course.id, assignment.id, members))
      affected = concatenated(affected, team.members);
    GradeWatch watch(database, course, affected);
    for (const StudentRecord& member : records_in(database, course, assignment, {members})) {
      const std::string& name = member.student.name;
      Json part = name == request.student ? change : part_for_teammate(change, own.decision, member.decision);
      if (name != request.student && part.size() == part.count("attempts") && part != change) continue;
      store_change(database, course, assignment, name, part);
      if (!request.change.contains("attempts")) part.erase("attempts");
      watch.concern(assignment.id, name, {{"set", part}});
    }
    touch_course(database, course.id);
    if (change.contains("extension") || change.contains("extra_time")) touch_rules(database, course.id);
    watch.log(course, request.author, [&](const Assignment& /*where*/, const StudentRecord& /*whose*/) {
      return Json{{"set", asked}, {"through", {{"assignment", assignment.id}, {"student", request.student}}}};
    });
  };
  store.transaction(decide, true);
}

std::optional<std::int64_t> change_saved_comment(Store& store, const Course& course,
                                                 const Assignment& assignment, std::int64_t id,
                                                 const Json& comment, const std::string& author) {
  const std::string key = std::to_string(id);
  const Json change{{"saved_comments", {{key, comment}}}};
  for (const Decision::Fault& fault : read_decision(change, assignment).faults)
    throw InputError(fault.message);
  std::optional<std::int64_t> saved;
  const auto save = [&](Database& database) {
    touch_course(database, course.id);
    if (id != 0 && !saved_comments_in(database, course.id, assignment.id).contains(id)) return;
    saved = store_saved_comment(database, course.id, assignment.id, id, comment);
    Strings holders;
    for (const auto& [user, decision] : stored_decisions(database, course.id, assignment.id, std::nullopt)) {
      if (member_at(member_at(decision, "saved_comments"), key).is_object()) holders.push_back(user);
    }
    GradeWatch watch(database, course, holders);
    for (const std::string& user : holders) {
      const auto marks = [&] {
        return read_decision(
                   decision_for(user, assignment,
                                stored_decisions(database, course.id, assignment.id, Strings{user})),
                   assignment)
            .rubric;
      };
      const std::map<std::size_t, double> before = marks();
      store_change(database, course, assignment, user, change);
      // A part that had no other mark has been read all the same, and has its full points.
      for (const auto& [part, mark] : before) {
        const RubricPart& read = assignment.policy.rubric[part];
        if (!marks().contains(part))
          store_change(database, course, assignment, user, {{"rubric", {{read.name, read.points}}}});
      }
      watch.concern(assignment.id, user, {{"set", change}});
    }
    watch.log(course, author, [&](const Assignment& /*where*/, const StudentRecord& /*whose*/) {
      return Json{{"set", change}};
    });
  };
  store.transaction(save, true);
  return saved;
}

std::optional<std::int64_t> change_line_comment(Store& store, const SubmissionRecord& submission,
                                                LineComment comment) {
  std::optional<std::int64_t> id;
  const auto change = [&](Database& database) {
    const std::vector<LineComment> present = line_comments_on(database, {submission.id})[submission.id];
    const auto old = std::ranges::find(present, comment.id, &LineComment::id);
    if (comment.id != 0 && old == present.end()) return;
    id = comment.id == 0 ? add_line_comment(database, submission.id, comment) : comment.id;
    if (comment.id != 0)
      comment.text.empty() ? remove_line_comment(database, comment.id) : set_line_comment(database, comment);
    const LineComment& place = comment.id == 0 ? comment : *old;
    const Json entry{{"submission", submission.id},
                     {"line_comment",
                      {{"file", place.file},
                       {"line", place.line},
                       {"old", comment.id == 0 ? Json() : Json(old->text)},
                       {"new", text_or_null(comment.text)}}}};
    for (const std::string& owner : owners_of(database, submission.id))
      record_grade_change(database, submission.course, submission.assignment,
                          {.student = owner, .author = comment.author, .change = entry});
  };
  store.transaction(change, true);
  return id;
}

bool apply_rejudge(Store& store, const Course& course, std::int64_t id, const std::string& author) {
  const StoredProblem problem = stored_problem(store, find_rejudge(store, id).value().problem);
  bool is_applied = false;
  const auto apply = [&](Database& database) {
    // Holding the course keeps results that arrive meanwhile from being put down to the rejudge.
    touch_course(database, course.id);
    GradeWatch watch(database, course, std::nullopt);
    is_applied = apply_rejudge(database, id);
    if (!is_applied) return;
    watch.log(course, author, [&](const Assignment& assignment, const StudentRecord& record) {
      Json cause{{"rejudge", id}, {"problem", problem.name}};
      const std::optional<std::size_t> index = assignment.index_of(problem.name);
      if (assignment.id != problem.assignment) {
        cause["through"] = {{"assignment", problem.assignment}};
      } else if (const auto counted = index ? record.standing.counted_id(*index) : std::nullopt) {
        cause["submission"] = *counted;
      }
      return cause;
    });
  };
  store.transaction(apply, true);
  return is_applied;
}

}  // namespace grader
