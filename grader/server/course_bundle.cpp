#include "server/course_bundle.h"

#include <algorithm>
#include <array>
#include <string>

#include "core/member.h"
#include "core/strings.h"
#include "course/assignment.h"
#include "course/course.h"
#include "course/course_json.h"
#include "io/json.h"
#include "prepare/snapshot.h"
#include "server/problem_listing.h"
#include "store/courses.h"
#include "store/problem_key.h"
#include "store/users.h"

namespace grader {

namespace {

/// Those whose marks may be others than under the version that is served.
Strings assignments_changed_in(Store& store, const Json& definition) {
  const std::string id = definition.at("id");
  if (!find_course(store, id)) return {};
  const Json before = Json::parse(course_definition(store, id));
  Strings changed;
  for (const Json& now : definition.at("assignments")) {
    for (const Json& old : before.at("assignments")) {
      const auto differs = [&](const char* key) { return now.at(key) != old.at(key); };
      if (!differs("id") &&
          (std::ranges::any_of(std::array{"policy", "schedule", "teams", "decisions"}, differs) ||
           before.at("late_days") != definition.at("late_days")))
        changed.push_back(now.at("id"));
    }
  }
  return changed;
}

}  // namespace

CourseBundle bundle_course(const CourseFolder& folder, const JudgeTools& tools) {
  CourseBundle bundle{folder.course, folder.members, folder.warnings};
  for (const Member& member : bundle.members) require_usable_name(member.name);
  for (const Assignment& assignment : folder.assignments) {
    for (const AssignedProblem& problem : assignment.problems) {
      const Judge judge(take_snapshot(problem.descriptor, tools), tools);
      judge.prepare();
      Json page = problem_page_of(problem.descriptor, problem.hand_in, &judge.problem());
      if (!problem.languages.empty()) page["languages"] = problem.languages;
      bundle.problems.push_back({std::move(page), judge.problem()});
    }
  }
  return bundle;
}

void publish_bundle(Store& store, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author) {
  const Course& course = bundle.course;
  const std::string definition = json_text(course_json(course), true);
  CourseVersion version{.id = course.id,
                        .definition = definition,
                        .folder = folder,
                        .warnings = bundle.warnings,
                        .members = bundle.members,
                        .changed_assignments = course.assignments.empty()
                                                   ? Strings()
                                                   : assignments_changed_in(store, Json::parse(definition)),
                        .author = author};
  for (const CourseAssignment& assignment : course.assignments) {
    for (const CourseProblem& problem : assignment.problems) {
      const auto key_of = [&](const std::string& id) {
        return ProblemKey{course.id, assignment.id, id}.stored();
      };
      const CourseBundle::BundledProblem& bundled = bundle.problems.at(version.problems.size());
      version.problems.push_back({listing_of(key_of(problem.id), bundled.page, course.id), bundled.snapshot});
      for (const std::string& alias : problem.aliases)
        version.problems.back().former_keys.push_back(key_of(alias));
    }
  }
  publish_course(store, version);
}

}  // namespace grader
