#include "store/courses.h"

#include <cstdint>
#include <optional>
#include <string>

#include "core/strings.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

std::optional<StoredCourse> find_course(Reader& store, const std::string& id) {
  const Rows rows = store.read(
      "SELECT digest, folder, error, warnings, revision, time_revision, listed FROM courses WHERE id = ?",
      {id});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows[0];
  return StoredCourse{id,
                      row.text("digest"),
                      row.text("folder"),
                      row.text("error"),
                      Json::parse(row.text("warnings")),
                      row.integer("revision"),
                      row.integer("time_revision"),
                      row.flag("listed")};
}

std::string course_definition(Reader& store, const std::string& id) {
  return store.read("SELECT definition FROM courses WHERE id = ?", {id}).at(0).text("definition");
}

void set_course(Database& database, const StoredCourse& course, const std::string& definition) {
  database.query(
      "INSERT INTO courses (id, definition, digest, folder, listed, warnings) VALUES (?, ?, ?, ?, 1, ?) "
      "ON CONFLICT (id) DO UPDATE SET definition = excluded.definition, digest = excluded.digest, "
      "folder = excluded.folder, listed = 1, error = '', warnings = excluded.warnings, "
      "revision = courses.revision + 1",
      {course.id, definition, hash_of(definition), course.folder, json_text(course.warnings, true)});
  database.query(
      "UPDATE problems SET listed = 0 WHERE assignment IN (SELECT id FROM assignments WHERE course = ?)",
      {course.id});
}

void record_course_error(Store& store, const std::string& folder, const std::string& error) {
  store.write("UPDATE courses SET error = ? WHERE folder = ?", {printable(error), folder});
}

void keep_course_folders(Store& store, const Strings& folders) {
  Values values;
  const std::string kept = sql_list(folders, values);
  store.write("UPDATE courses SET listed = 0 WHERE folder <> '' AND folder NOT IN " + kept, values);
}

void touch_course(Database& database, const std::string& course) {
  if (!course.empty()) database.query("UPDATE courses SET revision = revision + 1 WHERE id = ?", {course});
}

void touch_rules(Database& database, const std::string& course) {
  database.query("UPDATE courses SET time_revision = time_revision + 1 WHERE id = ?", {course});
}

}  // namespace grader
