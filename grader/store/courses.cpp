#include "store/courses.h"

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/strings.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "store/database.h"
#include "store/marking.h"
#include "store/members.h"
#include "store/problem_key.h"
#include "store/store.h"

namespace grader {

namespace {

/// A problem that was renamed keeps its submissions.
void move_submissions(Database& database, const std::string& from, const std::string& to) {
  for (const char* table : {"submissions", "jobs", "rejudges"})
    database.query(fmt::format("UPDATE {} SET problem = ? WHERE problem = ?", table), {to, from});
}

}  // namespace

std::optional<StoredCourse> find_course(Store& store, const std::string& id) {
  const Rows rows = store.read(
      "SELECT digest, folder, error, warnings, revision FROM courses WHERE id = ? AND listed = 1", {id});
  if (rows.empty()) return std::nullopt;
  const Row& row = rows[0];
  return StoredCourse{id, row.text(0), row.text(1), row.text(2), Json::parse(row.text(3)), row.integer(4)};
}

bool has_ever_had_course(Store& store, const std::string& id) {
  return !store.read("SELECT 1 FROM courses WHERE id = ?", {id}).empty();
}

std::string course_definition(Store& store, const std::string& id) {
  return store.read("SELECT definition FROM courses WHERE id = ?", {id}).at(0).text(0);
}

void publish_course(Store& store, const CourseVersion& version) {
  for (const CourseVersion::PublishedProblem& problem : version.problems)
    store_snapshot(store, problem.snapshot);
  const auto publish = [&](Database& database) {
    database.query(
        "INSERT INTO courses (id, definition, digest, folder, listed, warnings) VALUES (?, ?, ?, ?, 1, ?) ON "
        "CONFLICT (id) DO UPDATE SET "
        "definition = excluded.definition, digest = excluded.digest, folder = excluded.folder, listed = 1, "
        "error = '', "
        "warnings = excluded.warnings, revision = courses.revision + 1",
        {version.id, version.definition, hash_of(version.definition), version.folder,
         json_text(version.warnings, true)});
    import_members(database, version.id, kOwnRoster, version.members);
    for (const CourseVersion::PublishedProblem& problem : version.problems) {
      set_problem(database, problem.listing, problem.snapshot.version, false);
      for (const std::string& former : problem.former_keys)
        move_submissions(database, former, problem.listing.id);
    }
    for (const std::string& assignment : version.changed_assignments)
      record_grade_change(database, version.id, assignment,
                          {.author = version.author, .change = {{"rules", "changed"}}});
    database.announce();
  };
  store.transaction(publish, true);
  store.wake_workers();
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

std::map<std::string, std::int64_t> count_by_problem(Store& store, const std::string& course,
                                                     const Strings& except) {
  std::map<std::string, std::int64_t> counts;
  for (const Row& row : store.read("SELECT id FROM problems WHERE listed = 0 AND origin = ?", {course})) {
    const std::string& key = row.text(0);
    if (ProblemKey::of(key).course == course && !contains(except, key))
      counts[key] = store.read("SELECT count(*) FROM submissions WHERE problem = ?", {key})[0].integer(0);
  }
  return counts;
}

}  // namespace grader
