#include "records/course_bundle.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "core/error.h"
#include "course/model/course_json.h"
#include "prepare/snapshot.h"
#include "records/problem_listing.h"
#include "store/users.h"

namespace grader {

namespace {

/// A student can read an open problem, and see its results, at any time and as often as they like.
void check_not_open(const Assignment& assignment, const Descriptor& problem, const Catalog& catalog,
                    Strings& warnings) {
  const Schedule& schedule = assignment.schedule;
  const bool is_secret = schedule.withholds_results || schedule.scoreboard;
  const fs::path own = fs::weakly_canonical(problem.archive.empty() ? problem.folder : problem.archive);
  if ((!is_secret && schedule.attempts == 0) ||
      std::ranges::none_of(catalog.locations(),
                           [&](const fs::path& open) { return fs::weakly_canonical(open) == own; }))
    return;
  const std::string message = fmt::format(
      "{} of {} is also open for practice; move it into the course's folder", problem.id, assignment.id);
  if (is_secret && (!schedule.closes || schedule.closes > std::chrono::system_clock::now()))
    throw InputError(message);
  warnings.push_back(message);
}

}  // namespace

CourseBundle bundle_course(const CourseFolder& folder, const Catalog& catalog, const JudgeTools& tools) {
  CourseBundle bundle{folder.course, folder.members, folder.warnings};
  for (const Member& member : bundle.members) require_usable_name(member.name);
  for (const Assignment& assignment : folder.course.assignments) {
    for (const AssignedProblem& problem : assignment.problems) {
      check_not_open(assignment, problem.descriptor, catalog, bundle.warnings);
      const Judge judge(take_snapshot(problem.descriptor, tools), tools);
      judge.prepare();
      Json page = problem_page_of(problem.descriptor, problem.hand_in, &judge.problem());
      if (!problem.languages.empty()) page["languages"] = problem.languages;
      bundle.problems.push_back({std::move(page), judge.problem()});
    }
  }
  return bundle;
}

Json members_json(const std::vector<Member>& members) {
  Json json = Json::array();
  for (const Member& member : members)
    json.push_back({{"name", member.name},
                    {"full_name", member.full_name},
                    {"role", static_cast<int>(member.role)},
                    {"system_ids", member.system_ids}});
  return json;
}

std::vector<Member> members_from_json(const Json& json) {
  std::vector<Member> members;
  for (const Json& member : json)
    members.push_back({member.at("name"), member.at("full_name"),
                       static_cast<Role>(std::clamp(member.at("role").get<int>(), 0, 2)),
                       member.at("system_ids")});
  return members;
}

std::string stored_form_of(const CourseBundle& bundle) {
  Json json{{"course", course_json(bundle.course)},
            {"members", members_json(bundle.members)},
            {"warnings", bundle.warnings},
            {"problems", Json::array()}};
  for (const auto& [page, snapshot] : bundle.problems)
    json["problems"].push_back({{"page", page}, {"version", snapshot.version}});
  return json_text(json, true);
}

CourseBundle bundle_from_stored_form(const std::string& text) {
  const Json json = Json::parse(text);
  CourseBundle bundle{course_from_json(json.at("course")), members_from_json(json.at("members")),
                      json.at("warnings")};
  for (const Json& problem : json.at("problems")) {
    bundle.problems.push_back({.page = problem.at("page")});
    bundle.problems.back().snapshot.version = problem.at("version");
  }
  return bundle;
}

}  // namespace grader
