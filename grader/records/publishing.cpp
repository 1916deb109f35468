#include "records/publishing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "course/model/course_json.h"
#include "course/model/decision_change.h"
#include "io/hash.h"
#include "records/change_log.h"
#include "records/problem_listing.h"
#include "records/served_course.h"
#include "store/course_versions.h"
#include "store/courses.h"
#include "store/marking.h"
#include "store/members.h"
#include "store/problems.h"
#include "store/submissions.h"

namespace grader {

namespace {

constexpr std::chrono::days kLeastTimeBetweenTerms(60);

/// Whether all the work so far would be due months later, and at least half the class is gone.
bool is_another_term(Database& database, const Course& old, const CourseBundle& bundle) {
  bool has_moved = false;
  for (const Assignment& before : old.assignments) {
    const Assignment* now = bundle.course.find(before.id);
    const auto was_due = due_time(before.policy, before.schedule);
    if (now == nullptr || !was_due || std::ranges::none_of(before.problems, [&](const AssignedProblem& each) {
          return count_submissions(database, each.stored_id) > 0;
        }))
      continue;
    if (due_time(now->policy, now->schedule) < *was_due + kLeastTimeBetweenTerms) return false;
    has_moved = true;
  }
  std::set<std::string> names;
  for (const Member& member : bundle.members) names.insert(member.name);
  std::vector<Member> students = list_members(database, old.id);
  std::erase_if(students, [](const Member& each) { return each.role != Role::student || each.has_left; });
  return has_moved &&
         2 * std::ranges::count_if(students, [&](const Member& each) { return names.contains(each.name); }) <=
             std::ssize(students);
}

/// The parts whose names are not in the `other` rubric.
std::vector<RubricPart> parts_missing_from(std::vector<RubricPart> rubric,
                                           const std::vector<RubricPart>& other) {
  std::erase_if(rubric, [&](const RubricPart& part) {
    return std::ranges::count(other, part.name, &RubricPart::name) > 0;
  });
  return rubric;
}

/// Where parts have gone and as many with the same points have come, they were renamed, and keep their marks.
void follow_renamed_parts(Database& database, const std::string& course, const Assignment& old,
                          const Assignment& now) {
  const std::vector<RubricPart> gone = parts_missing_from(old.policy.rubric, now.policy.rubric);
  const std::vector<RubricPart> come = parts_missing_from(now.policy.rubric, old.policy.rubric);
  if (gone.empty() || !std::ranges::equal(gone, come, {}, &RubricPart::points, &RubricPart::points)) return;
  const auto rename_in = [&](Json& comment) {
    const auto part = std::ranges::find(gone, text_at(comment, "part"), &RubricPart::name);
    if (part != gone.end()) comment["part"] = come[part - gone.begin()].name;
  };
  for (auto& [id, comment] : saved_comments_in(database, course, now.id)) {
    rename_in(comment);
    store_saved_comment(database, course, now.id, id, comment);
  }
  for (auto& [user, decision] : stored_decisions(database, course, now.id, std::nullopt)) {
    if (decision.contains("saved_comments")) {
      for (Json& comment : decision["saved_comments"]) rename_in(comment);
    }
    for (std::size_t i = 0; i < gone.size() && member_at(decision, "rubric").is_object(); ++i) {
      Json& marks = decision["rubric"];
      if (marks.contains(gone[i].name)) marks.update({{come[i].name, marks[gone[i].name]}});
      marks.erase(gone[i].name);
    }
    set_decision(database, course, now.id, user, decision);
  }
}

void set_problems(Database& database, const CourseBundle& bundle, const std::string& author) {
  const Course& course = bundle.course;
  auto bundled = bundle.problems.begin();
  for (const Assignment& assignment : course.assignments) {
    const std::vector<StoredProblem> earlier = find_problems(database, {course.id, assignment.id});
    for (const AssignedProblem& problem : assignment.problems) {
      const std::string& version = bundled->snapshot.version;
      const std::string id = set_problem(database, course.id, assignment.id,
                                         listing_of(problem.id, bundled++->page, course.id), version);
      for (const StoredProblem& old : earlier) {
        if (contains(problem.aliases, old.name)) move_submissions(database, old.id, id);
        if (old.id == id && old.version != version)
          record_grade_change(database, course.id, assignment.id,
                              {.author = author, .change = {{"rules", "the tests of " + problem.id}}});
      }
    }
  }
}

void log_edit(Database& database, const Course& old, const std::string& author, GradeWatch& watch) {
  const Course course = read_course(database, old.id);
  std::map<std::string, std::string> changes;
  for (const Assignment& now : course.assignments) {
    const Assignment* before = old.find(now.id);
    if (before == nullptr) continue;
    follow_renamed_parts(database, course.id, *before, now);
    const std::string& text = changes[now.id] = rule_changes(old, *before, course, now);
    if (!text.empty())
      record_grade_change(database, course.id, now.id, {.author = author, .change = {{"rules", text}}});
    for (const auto& [user, decision] : now.decisions) {
      const Json added = additions_since(decision_for(user, *before, {}), decision);
      if (!added.empty()) watch.concern(now.id, user, {{"set", added}});
    }
  }
  watch.log(course, author, [&](const Assignment& assignment, const StudentRecord& /*whose*/) {
    return Json{{"rules", changes[assignment.id].empty() ? "another assignment, which shares the late days"
                                                         : changes[assignment.id]}};
  });
}

}  // namespace

void publish_within(Database& database, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author) {
  const std::string& id = bundle.course.id;
  const std::string definition = json_text(course_json(bundle.course), true);

  touch_course(database, id);
  std::optional<Course> old;
  std::optional<GradeWatch> watch;
  if (const std::optional<StoredCourse> stored = find_course(database, id);
      stored && stored->digest != hash_of(definition)) {
    old = read_course(database, id);
    if (is_another_term(database, *old, bundle))
      throw InputError(
          fmt::format("this looks like another term of {0}, and would take over that term's work; give it "
                      "its own id in course.yaml, as in 'id: {0}-2'",
                      id));
    watch.emplace(database, *old, std::nullopt);
  }
  set_course(database, {.id = id, .folder = folder, .warnings = bundle.warnings}, definition);
  import_members(database, id, kOwnRoster, bundle.members);
  set_problems(database, bundle, author);
  if (old && watch) log_edit(database, *old, author, *watch);
  database.announce();
}

void publish_bundle(Store& store, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author) {
  for (const CourseBundle::BundledProblem& problem : bundle.problems) store_snapshot(store, problem.snapshot);
  const auto publish = [&](Database& database) {
    publish_within(database, bundle, folder, author);
    // An edit of the folder that the daemon keeps would undo what this bundle changes, so that folder is set
    // aside.
    const StoredCourse stored = find_course(database, bundle.course.id).value();
    if (stored.is_kept && bundle_of_version(database, stored.id, stored.published) != stored_form_of(bundle))
      set_course_kept(database, stored.id, false);
  };
  store.transaction(publish, true);
  store.wake_workers();
}

}  // namespace grader
