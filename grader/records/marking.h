// What staff do to grades: decisions, comments on lines, and rejudges. Each goes into the change log.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "course/model/course.h"
#include "course/model/decision_change.h"
#include "records/served_course.h"
#include "store/store.h"
#include "store/submissions.h"

namespace grader {

struct DecisionChange {
  std::string student;
  std::string author;
  Json change;
  /// The decision as the author knew it. Unset: whatever is there may be overwritten.
  std::optional<Json> seen;
  /// Whether it is not for the student's team.
  bool is_alone = false;
};

class UnseenChanges : public std::runtime_error {
 public:
  UnseenChanges(std::vector<Clash> found, Json present);
  std::vector<Clash> clashes;
  /// As it is now.
  Json decision;
};

/// All of it happens or none. Throws InputError or UnseenChanges.
void change_decision(Store& store, const Course& course, const Assignment& assignment,
                     const DecisionChange& request);

/// Adds the comment if its id is 0, and otherwise changes that one's text, or removes it if the text is
/// empty. Returns its id; nothing if the submission has no such comment.
std::optional<std::int64_t> change_line_comment(Store& store, const SubmissionRecord& submission,
                                                LineComment comment);

/// False unless the rejudge is open, finished, and of the problem's present version.
bool apply_rejudge(Store& store, const Course& course, std::int64_t id, const std::string& author);

/// Changes a saved comment, for all who have it too. The id 0 adds one, and null removes one. Returns its id,
/// or nothing if it has been removed.
std::optional<std::int64_t> change_saved_comment(Store& store, const Course& course,
                                                 const Assignment& assignment, std::int64_t id,
                                                 const Json& comment, const std::string& author);

}  // namespace grader
