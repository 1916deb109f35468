// Which classes of a course system belong to which course, and which grades they have been sent.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/units.h"
#include "store/store.h"

namespace grader {

/// One class in a course system.
struct LtiContext {
  std::string issuer;
  std::string client_id;
  std::string context;
  std::string course;
  /// Empty where the platform offers no such service.
  std::string roster_url;
  std::string line_items_url;
  std::int64_t id = 0;
  /// Of the last attempt to read its roster.
  std::string error;
};

/// One column of its gradebook.
struct LineItem {
  std::int64_t id = 0;
  LtiContext context;
  std::string url;
  std::string assignment;
  /// Since the last success.
  std::int64_t failures = 0;
  std::string error;
  /// Whether it has been sent all that has changed.
  bool is_current = false;
};

std::optional<LtiContext> find_lti_context(Store& store, const LtiContext& like);
std::vector<LtiContext> lti_contexts_of(Store& store, const std::string& course);
/// Links it to its course, unless it has one, and asks for its roster to be read. Returns it as it is stored.
LtiContext link_lti_context(Store& store, const LtiContext& context);

/// Those who were in the course through this class alone have then left it. Their work stays.
void unlink_lti_context(Store& store, const LtiContext& context);

/// With their subjects. With `is_whole`, those of the context who are not among them have left.
void add_lti_learners(Store& store, const LtiContext& context,
                      const std::vector<std::pair<Member, std::string>>& learners, bool is_whole);
/// Their subjects, by the user's id.
std::map<std::int64_t, std::string> lti_learners_of(Store& store, std::int64_t context);

void add_line_item(Store& store, std::int64_t context, const std::string& url, const std::string& assignment);
void remove_line_item(Store& store, std::int64_t id);
std::vector<LineItem> line_items_of(Store& store, const std::string& course);

// One daemon at a time does each of these chores. A claim lasts until `postpone` or the end of the lease.

std::optional<LtiContext> claim_roster(Store& store, Milliseconds lease);
void postpone_roster(Store& store, std::int64_t context, Milliseconds delay, const std::string& error);
/// One whose course has changed since it was last brought up to date.
std::optional<LineItem> claim_line_item(Store& store, Milliseconds lease);
/// `revision`, if given, is the course's that it is now up to date with. After an `error` it is due again
/// within `retry_delay`, even if nothing changes.
void postpone_line_item(Store& store, std::int64_t id, Milliseconds delay,
                        std::optional<std::int64_t> revision, const std::string& error,
                        Milliseconds retry_delay = {});

/// What the platform last accepted for each user.
std::map<std::int64_t, std::string> returned_grades(Store& store, std::int64_t line_item);
/// Also renews the claim. An empty grade says that what the platform holds is not known.
void record_returned_grade(Store& store, std::int64_t line_item, std::int64_t user, const std::string& grade,
                           Milliseconds lease);

}  // namespace grader
