#include "store/messages.h"

namespace grader {

std::int64_t add_announcement(Store& store, const std::string& course, const Announcement& announcement) {
  return store
      .write(
          "INSERT INTO announcements (course, assignment, author, text, made_at) VALUES (?, ?, ?, ?, {now}) "
          "RETURNING id",
          {course, announcement.assignment, announcement.author, announcement.text})[0]
      .integer("id");
}

std::vector<Announcement> announcements_in(Store& store, const std::string& course) {
  std::vector<Announcement> announcements;
  for (const Row& row : store.read("SELECT id, assignment, author, text, made_at FROM announcements WHERE "
                                   "course = ? ORDER BY id DESC",
                                   {course}))
    announcements.push_back({row.integer("id"), row.text("assignment"), row.text("author"), row.text("text"),
                             row.instant("made_at")});
  return announcements;
}

void remove_announcement(Store& store, const std::string& course, std::int64_t id) {
  store.write("DELETE FROM announcements WHERE course = ? AND id = ?", {course, id});
}

std::int64_t add_regrade(Database& database, const std::string& course, const Regrade& regrade) {
  return database
      .query(
          "INSERT INTO regrades (course, assignment, student, part, text, made_at) VALUES (?, ?, ?, ?, ?, "
          "{now}) RETURNING id",
          {course, regrade.assignment, regrade.student, regrade.part, regrade.text})[0]
      .integer("id");
}

std::vector<Regrade> regrades_in(Reader& store, const std::string& course,
                                 const std::optional<std::string>& student) {
  std::vector<Regrade> regrades;
  for (const Row& row : store.read(std::string("SELECT id, assignment, student, part, text, made_at, answer, "
                                               "answered_by FROM regrades WHERE course = ?") +
                                       (student ? " AND student = ?" : "") + " ORDER BY id",
                                   student ? Values{course, *student} : Values{course}))
    regrades.push_back({row.integer("id"), row.text("assignment"), row.text("student"), row.text("part"),
                        row.text("text"), row.instant("made_at"), row.text("answer"),
                        row.text("answered_by")});
  return regrades;
}

void store_answer(Database& database, const Regrade& regrade) {
  database.query("UPDATE regrades SET answer = ?, answered_by = ? WHERE id = ?",
                 {regrade.answer, regrade.answered_by, regrade.id});
}

}  // namespace grader
