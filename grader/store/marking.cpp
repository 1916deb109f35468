#include "store/marking.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "io/calendar.h"
#include "store/database.h"
#include "store/users.h"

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
    records.push_back(
        {row.text("student"), row.text("author"), row.instant("made_at"), Json::parse(row.text("change"))});
  return records;
}

std::map<std::string, Instant> times_of_last_changes(Store& store, const std::string& course,
                                                     const std::string& student) {
  std::map<std::string, Instant> times;
  for (const Row& row : store.read("SELECT assignment, max(made_at) AS latest FROM grade_changes WHERE "
                                   "course = ? AND student = ? GROUP BY assignment",
                                   {course, student}))
    times[row.text("assignment")] = row.instant("latest");
  return times;
}

static Decisions decisions_where(Reader& store, const std::string& condition, const Values& values) {
  Decisions decisions;
  for (const Row& row : store.read("SELECT name, decision FROM decisions JOIN users ON id = user_id WHERE "
                                   "course = ? AND assignment = ? AND " +
                                       condition,
                                   values))
    decisions[row.text("name")] = Json::parse(row.text("decision"));
  return decisions;
}

Decisions stored_decisions(Reader& store, const std::string& course, const std::string& assignment,
                           const std::optional<Strings>& names) {
  Values values{course, assignment};
  const std::string whose = names ? is_any_user_of(*names, values) : "1 = 1";
  return decisions_where(store, whose, values);
}

Decisions decisions_about_time(Reader& store, const std::string& course, const std::string& assignment) {
  return decisions_where(store, "decision LIKE '%\"ext%'", {course, assignment});
}

void set_decision(Database& database, const std::string& course, const std::string& assignment,
                  const std::string& user, const Json& decision) {
  database.query(
      "INSERT INTO decisions VALUES (?, ?, (SELECT id FROM users WHERE name = ?), ?) "
      "ON CONFLICT (course, assignment, user_id) DO UPDATE SET decision = excluded.decision",
      {course, assignment, user, json_text(decision, true)});
}

std::int64_t last_grade_change(Reader& store) {
  return store.read("SELECT coalesce(max(id), 0) AS id FROM grade_changes", {})[0].integer("id");
}

Json grade_changes_after(Reader& store, const std::string& course, std::int64_t id) {
  Json changes = Json::array();
  for (const Row& row : store.read("SELECT assignment, student, author, made_at, change FROM grade_changes "
                                   "WHERE course = ? AND id > ? ORDER BY id",
                                   {course, id})) {
    changes.push_back({{"assignment", row.text("assignment")},
                       {"student", text_or_null(row.text("student"))},
                       {"author", row.text("author")},
                       {"time", format_utc(row.instant("made_at"))}});
    changes.back().update(Json::parse(row.text("change")));
  }
  return changes;
}

std::map<std::int64_t, Json> saved_comments_in(Reader& store, const std::string& course,
                                               const std::string& assignment) {
  std::map<std::int64_t, Json> comments;
  for (const Row& row :
       store.read("SELECT id, comment FROM saved_comments WHERE course = ? AND assignment = ?",
                  {course, assignment}))
    comments[row.integer("id")] = Json::parse(row.text("comment"));
  return comments;
}

std::int64_t store_saved_comment(Database& database, const std::string& course, const std::string& assignment,
                                 std::int64_t id, const Json& comment) {
  const std::string text = json_text(comment, true);
  if (id == 0)
    return database
        .query("INSERT INTO saved_comments (course, assignment, comment) VALUES (?, ?, ?) RETURNING id",
               {course, assignment, text})[0]
        .integer("id");
  if (comment.is_null()) {
    database.query("DELETE FROM saved_comments WHERE id = ?", {id});
  } else {
    database.query("UPDATE saved_comments SET comment = ? WHERE id = ?", {text, id});
  }
  return id;
}

std::int64_t add_line_comment(Database& database, std::int64_t submission, const LineComment& comment) {
  return database
      .query(
          "INSERT INTO line_comments (submission, file, line, text, author, made_at) VALUES (?, ?, ?, ?, ?, "
          "{now}) RETURNING id",
          {submission, comment.file, comment.line, comment.text, comment.author})[0]
      .integer("id");
}

std::map<std::int64_t, std::vector<LineComment>> line_comments_on(
    Reader& store, const std::vector<std::int64_t>& submissions) {
  std::map<std::int64_t, std::vector<LineComment>> comments;
  for (const Row& row : store.read(
           "SELECT * FROM line_comments WHERE submission IN " + sql_list(submissions) + " ORDER BY id", {}))
    comments[row.integer("submission")].push_back({row.integer("id"), row.text("file"), row.integer("line"),
                                                   row.text("text"), row.text("author"),
                                                   row.instant("made_at")});
  return comments;
}

void set_line_comment(Database& database, const LineComment& comment) {
  database.query("UPDATE line_comments SET text = ?, author = ?, made_at = {now} WHERE id = ?",
                 {comment.text, comment.author, comment.id});
}

void remove_line_comment(Database& database, std::int64_t id) {
  database.query("DELETE FROM line_comments WHERE id = ?", {id});
}

}  // namespace grader
