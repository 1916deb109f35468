#include "server/lti/course_system_sync.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/course.h"
#include "course/policy/policy.h"
#include "course/policy/schedule.h"
#include "io/calendar.h"
#include "io/json.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "server/course_cache.h"
#include "server/course_marks.h"
#include "server/sign_in/outside_calls.h"
#include "server/sign_in_settings.h"
#include "store/credentials.h"
#include "store/database.h"
#include "store/lti_links.h"
#include "store/store.h"
#include "store/submissions.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr std::chrono::minutes kTimeBetweenRosters(10);
constexpr std::chrono::seconds kTimeBetweenReturns(2);
constexpr std::chrono::minutes kLongestRetryDelay(5);

std::string name_of_member(const Json& member, const LtiPlatform& platform) {
  const std::map<std::string, std::string> keys{{"username", "ext_user_username"},
                                                {"sourcedid", "lis_person_sourcedid"},
                                                {"email", "email"},
                                                {"sub", "user_id"}};
  return text_at(member, keys.at(platform.claim));
}

/// Null while there is nothing to tell. Without its user and its time.
Json score_for(const StudentMark& marked, const CourseAssignment& assignment, bool was_sent) {
  const Exceptions& exceptions = marked.override.exceptions;
  const bool has_work = !marked.attempts.empty() || exceptions.total || !exceptions.scores.empty() ||
                        !exceptions.rubric.empty();
  // A score without a value clears the one that the platform has.
  if (exceptions.excused || !has_work)
    return was_sent ? Json{{"activityProgress", "Initialized"}, {"gradingProgress", "NotReady"}} : Json();
  // While a new attempt is judged, the last score stands.
  if (!marked.mark.total)
    return was_sent && !marked.has_waiting_attempt()
               ? Json{{"activityProgress", "Submitted"}, {"gradingProgress", "PendingManual"}}
               : Json();
  return {{"scoreGiven", json_number(marked.mark.total)},
          {"scoreMaximum", json_number(assignment.policy.max_score())},
          {"activityProgress", "Completed"},
          {"gradingProgress", "FullyGraded"}};
}

std::string timestamp_of(std::chrono::sys_time<Milliseconds> time) {
  const Instant second = std::chrono::floor<std::chrono::seconds>(time);
  return replace_all(format_utc(second), "Z", fmt::format(".{:03}+00:00", (time - second).count()));
}

}  // namespace

void CourseSystemSync::run(const std::stop_token& stop) {
  while (!service_.sign_in.platforms.empty() && !stop.stop_requested()) {
    try {
      const std::optional<LtiContext> context = claim_roster(service_.store, lease_);
      if (context) read_roster(*context);
      const std::optional<LineItem> item = claim_line_item(service_.store, lease_);
      if (item) return_grades(*item, stop);
      if (context || item) continue;
    } catch (const std::exception& error) {
      log_warning(std::string("keeping the course system in step: ") + error.what());
    }
    sleep_unless_stopped(Milliseconds(500), stop);
  }
}

const LtiPlatform& CourseSystemSync::platform_of(const LtiContext& context) const {
  const LtiPlatform* platform = service_.sign_in.find_platform(context.issuer, context.client_id);
  if (platform == nullptr)
    throw OutsideFailure("the course system " + context.issuer + " is no longer configured");
  return *platform;
}

void CourseSystemSync::read_roster(const LtiContext& context) {
  Store& store = service_.store;
  try {
    const LtiPlatform& platform = platform_of(context);
    PlatformServices services(platform, store);
    std::vector<std::pair<Member, std::string>> learners;
    std::size_t nameless = 0;
    for (const Json& member :
         context.roster_url.empty() ? std::vector<Json>() : services.members(context.roster_url)) {
      if (!is_learner(member_at(member, "roles")) ||
          contains(Strings{"Inactive", "Deleted"}, text_at(member, "status")))
        continue;
      const std::string subject = text_at(member, "user_id");
      // Whoever has signed in keeps their account, also under a new name.
      const std::optional<User> known = user_for_identity(store, identity_issuer(platform), subject, "");
      const std::string name = known ? known->name : name_of_member(member, platform);
      if (known || (is_usable_name(name) && !has_identity(store, identity_issuer(platform), name))) {
        learners.push_back({{name, text_at(member, "name")}, subject});
      } else {
        ++nameless;
      }
    }
    if (!context.roster_url.empty()) add_lti_learners(store, context, learners, nameless == 0);
    find_line_items(context, services);
    if (nameless > 0)
      throw OutsideFailure(
          fmt::format("the {} of {} on the roster is missing, unusable as a name, or somebody else's",
                      platform.claim, count_of(nameless, "student")));
    postpone_roster(store, context.id, kTimeBetweenRosters, "");
  } catch (const StoreError&) {
    throw;
  } catch (const std::runtime_error& error) {
    if (context.error != error.what())
      log_warning(fmt::format("the roster of {}: {}", context.course, error.what()));
    // A first failure is usually a restart on either side.
    postpone_roster(store, context.id, std::chrono::seconds(context.error.empty() ? 3 : 30), error.what());
  }
}

void CourseSystemSync::find_line_items(const LtiContext& context, PlatformServices& services) {
  const std::string prefix = resource_id_of(context.course, "");
  for (const Json& item :
       context.line_items_url.empty() ? std::vector<Json>() : services.line_items(context.line_items_url)) {
    const std::string resource = printable(text_at(item, "resourceId"));
    if (resource.starts_with(prefix))
      add_line_item(service_.store, context.id, text_at(item, "id"), resource.substr(prefix.size()));
  }
}

void CourseSystemSync::return_grades(const LineItem& item, const std::stop_token& stop) {
  try {
    postpone_line_item(service_.store, item.id, kTimeBetweenReturns, send_changed_grades(item, stop), "");
  } catch (const OutsideFailure& error) {
    if (item.error != error.what())
      log_warning(
          fmt::format("grades of {} in {} wait: {}", item.assignment, item.context.course, error.what()));
    const Milliseconds delay = std::min<Milliseconds>(
        std::chrono::seconds(1 << std::min<std::int64_t>(item.failures, 10)), kLongestRetryDelay);
    postpone_line_item(service_.store, item.id, delay, std::nullopt, error.what());
  }
}

std::optional<std::int64_t> CourseSystemSync::send_changed_grades(const LineItem& item,
                                                                  const std::stop_token& stop) {
  Store& store = service_.store;
  // The revision is read before the grades, so a change in between is sent the next time.
  const std::optional<ServedCourse> served = service_.courses.find(store, item.context.course);
  if (!served) return std::nullopt;
  const CourseAssignment* assignment = served->course->find(item.assignment);
  if (assignment == nullptr) return served->stored.revision;
  const Schedule& schedule = assignment->schedule;
  const auto read_at = store_time(store);
  const Instant now = std::chrono::floor<std::chrono::seconds>(read_at);
  if (schedule.withholds_results && now <= schedule.closes) return std::nullopt;
  const auto is_withheld = [&](const std::string& student) {
    return schedule.withholds_results &&
           now <= last_close(store, *served->course, *assignment, assignment->teammates_of(student));
  };

  PlatformServices services(platform_of(item.context), store);
  const std::map<std::int64_t, std::string> subjects = lti_learners_of(store, item.context.id);
  const std::map<std::int64_t, std::string> returned = returned_grades(store, item.id);
  bool is_complete = true;
  std::string refusal;
  for (const StudentMark& marked : marks_in(store, *served->course, *assignment)) {
    const std::int64_t user = marked.student.user_id;
    Json score = subjects.contains(user) ? score_for(marked, *assignment, returned.contains(user)) : Json();
    const std::string grade = score.dump();
    if (score.is_null() || (returned.contains(user) && returned.at(user) == grade)) continue;
    if (is_withheld(marked.student.name) || stop.stop_requested()) {
      is_complete = false;
      continue;
    }
    // A platform ignores a score that is older than its own, so a slow daemon cannot undo a quicker one's.
    score.update({{"userId", subjects.at(user)}, {"timestamp", timestamp_of(read_at)}});
    record_returned_grade(store, item.id, user, "", lease_);
    try {
      services.post_score(item.url, score);
      record_returned_grade(store, item.id, user, grade, lease_);
    } catch (const OutsideFailure& error) {
      if (!error.is_about_request()) throw;
      refusal = marked.student.name + ": " + error.what();
    }
  }
  if (!refusal.empty()) throw OutsideFailure(refusal);
  return is_complete ? std::optional(served->stored.revision) : std::nullopt;
}

}  // namespace grader
