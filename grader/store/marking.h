// What staff do to grades, and the record of it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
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

/// By assignment, and then by the user's id. See course/decision.h.
using Decisions = std::map<std::string, std::map<std::int64_t, Json>>;
/// With `names`, only those users'.
Decisions stored_decisions(Store& store, const std::string& course, const Strings& assignments,
                           const std::optional<Strings>& names);

/// For each student, `revise` changes their decision in place and returns what to record of that. All of it
/// happens or none, and nobody else's change comes between.
void revise_decisions(Store& store, const std::string& course, const std::string& assignment,
                      const std::vector<Member>& students, const std::string& author,
                      const std::function<Json(const Member&, Json& decision)>& revise);

struct LineComment {
  std::int64_t id = 0;
  std::string file;
  std::int64_t line = 0;
  std::string text;
  std::string author;
  Instant time;
};

/// Returns its id.
std::int64_t add_line_comment(Store& store, std::int64_t submission, const LineComment& comment);
std::vector<LineComment> line_comments_on(Store& store, std::int64_t submission);
/// False if the submission has no such comment.
bool remove_line_comment(Store& store, std::int64_t submission, std::int64_t id);

}  // namespace grader
