#include "store/marking.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/strings.h"
#include "store/courses.h"
#include "store/database.h"

namespace grader {

void record_grade_change(Database& database, const std::string& course, const std::string& assignment,
                         const GradeChangeRecord& record) {
  database.query(
      "INSERT INTO grade_changes (course, assignment, student, author, made_at, change) VALUES (?, ?, ?, ?, "
      "{now}, ?)",
      {course, assignment, record.student, record.author, json_text(record.change, true)});
}

std::vector<GradeChangeRecord> list_grade_changes(Store& store, const std::string& course,
                                                  const std::string& assignment, const std::string& student) {
  Values values{course, assignment};
  const std::string whose = student.empty() ? "" : " AND student IN " + sql_list({student, ""}, values);
  std::vector<GradeChangeRecord> records;
  for (const Row& row : store.read(
           "SELECT student, author, made_at, change FROM grade_changes WHERE course = ? AND assignment = ?" +
               whose + " ORDER BY id DESC",
           values))
    records.push_back({row.text(0), row.text(1), instant_in(row, 2), Json::parse(row.text(3))});
  return records;
}

Decisions stored_decisions(Store& store, const std::string& course, const Strings& assignments,
                           const std::optional<Strings>& names) {
  Values values{course};
  std::string sql =
      "SELECT assignment, user_id, decision FROM decisions WHERE course = ? AND assignment IN " +
      sql_list(assignments, values);
  if (names) sql += " AND user_id IN (SELECT id FROM users WHERE name IN " + sql_list(*names, values) + ")";
  Decisions decisions;
  for (const Row& row : store.read(sql, values))
    decisions[row.text(0)][row.integer(1)] = Json::parse(row.text(2));
  return decisions;
}

void revise_decisions(Store& store, const std::string& course, const std::string& assignment,
                      const std::vector<Member>& students, const std::string& author,
                      const std::function<Json(const Member&, Json& decision)>& revise) {
  const auto revise_all = [&](Database& database) {
    for (const Member& student : students) {
      const Rows rows =
          database.query("SELECT decision FROM decisions WHERE course = ? AND assignment = ? AND user_id = ?",
                         {course, assignment, student.user_id});
      Json decision = rows.empty() ? Json::object() : Json::parse(rows[0].text(0));
      const Json change = revise(student, decision);
      database.query(
          "INSERT INTO decisions VALUES (?, ?, ?, ?) ON CONFLICT (course, assignment, user_id) DO UPDATE SET "
          "decision = excluded.decision",
          {course, assignment, student.user_id, json_text(decision, true)});
      record_grade_change(database, course, assignment,
                          {.student = student.name, .author = author, .change = change});
    }
    touch_course(database, course);
  };
  store.transaction(revise_all, true);
}

std::int64_t add_line_comment(Store& store, std::int64_t submission, const LineComment& comment) {
  return store
      .write(
          "INSERT INTO line_comments (submission, file, line, text, author, made_at) VALUES (?, ?, ?, ?, ?, "
          "{now}) RETURNING id",
          {submission, comment.file, comment.line, comment.text, comment.author})[0]
      .integer(0);
}

std::vector<LineComment> line_comments_on(Store& store, std::int64_t submission) {
  std::vector<LineComment> comments;
  for (const Row& row : store.read(
           "SELECT id, file, line, text, author, made_at FROM line_comments WHERE submission = ? ORDER BY id",
           {submission}))
    comments.push_back(
        {row.integer(0), row.text(1), row.integer(2), row.text(3), row.text(4), instant_in(row, 5)});
  return comments;
}

bool remove_line_comment(Store& store, std::int64_t submission, std::int64_t id) {
  return !store
              .write("DELETE FROM line_comments WHERE submission = ? AND id = ? RETURNING id",
                     {submission, id})
              .empty();
}

}  // namespace grader
