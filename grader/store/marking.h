// What staff do to grades, and the record of it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/json.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

struct GradeChangeRecord {
  /// Empty if it concerns everyone.
  std::string student;
  std::string author;
  Instant time;
  Json change;
};

void record_grade_change(Database& database, const std::string& course, const std::string& assignment,
                         const GradeChangeRecord& record);
/// Newest first. With a `student`, theirs and those that concern everyone.
std::vector<GradeChangeRecord> list_grade_changes(Store& store, const std::string& course,
                                                  const std::string& assignment, const std::string& student);

/// The id of the log's latest entry, and a course's entries after that one, as the API has them.
std::int64_t last_grade_change(Reader& store);
Json grade_changes_after(Reader& store, const std::string& course, std::int64_t id);

/// When a student's record last changed in each assignment.
std::map<std::string, Instant> times_of_last_changes(Store& store, const std::string& course,
                                                     const std::string& student);

/// What staff have set, by the user's name. See course/model/decision_json.h.
using Decisions = std::map<std::string, Json>;
/// With `names`, only those users'.
Decisions stored_decisions(Reader& store, const std::string& course, const std::string& assignment,
                           const std::optional<Strings>& names);
/// At least those that have an extension or extra time.
Decisions decisions_about_time(Reader& store, const std::string& course, const std::string& assignment);
void set_decision(Database& database, const std::string& course, const std::string& assignment,
                  const std::string& user, const Json& decision);

/// An assignment's comments for use again, by their ids. Each is {text, part, points}.
std::map<std::int64_t, Json> saved_comments_in(Reader& store, const std::string& course,
                                               const std::string& assignment);
/// The id 0 adds one, and null removes one. Returns its id.
std::int64_t store_saved_comment(Database& database, const std::string& course, const std::string& assignment,
                                 std::int64_t id, const Json& comment);

/// Returns its id.
std::int64_t add_line_comment(Database& database, std::int64_t submission, const LineComment& comment);
/// By submission, oldest first.
std::map<std::int64_t, std::vector<LineComment>> line_comments_on(
    Reader& store, const std::vector<std::int64_t>& submissions);
void set_line_comment(Database& database, const LineComment& comment);
void remove_line_comment(Database& database, std::int64_t id);

}  // namespace grader
