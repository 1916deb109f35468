// A stored course is its definition, as course_json.h writes it, with where it comes from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/strings.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

struct StoredCourse {
  std::string id;
  /// Hash of the definition.
  std::string digest;
  /// Where a daemon reads it from; empty for one that was pushed.
  std::string folder;
  /// Why the latest edit was refused; empty if it was not.
  std::string error;
  Strings warnings;
  /// The first goes up whenever a grade may have changed, and the second whenever staff change someone's
  /// deadline, or an autograder shows something new of its problem.
  std::int64_t revision = 0;
  std::int64_t time_revision = 0;
  /// A course that is no longer served keeps its id and its history.
  bool is_served = false;
};

std::optional<StoredCourse> find_course(Reader& store, const std::string& id);
inline bool is_served(Reader& store, const std::string& id) {
  return find_course(store, id).value_or(StoredCourse()).is_served;
}

std::string course_definition(Reader& store, const std::string& id);

/// Adds or replaces a course, which then has no problem listed until `set_problem` lists it again.
void set_course(Database& database, const StoredCourse& course, const std::string& definition);
/// The last good version stays.
void record_course_error(Store& store, const std::string& folder, const std::string& error);
/// Closes the courses that came from any other folder. Their history stays.
void keep_course_folders(Store& store, const Strings& folders);

/// Notes that a grade in the course may have changed. For open practice it does nothing.
/// Call it before changing submissions: locking the course, then users, then submissions avoids deadlocks.
void touch_course(Database& database, const std::string& course);
void touch_rules(Database& database, const std::string& course);

}  // namespace grader
