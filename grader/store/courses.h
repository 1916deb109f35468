#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/member.h"
#include "core/problem.h"
#include "core/strings.h"
#include "store/database.h"
#include "store/problems.h"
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
  std::int64_t revision = 0;
};

/// Nothing unless it is listed.
std::optional<StoredCourse> find_course(Store& store, const std::string& id);
/// Also those that are no longer served.
bool has_ever_had_course(Store& store, const std::string& id);
std::string course_definition(Store& store, const std::string& id);

/// All that one version of a course consists of.
struct CourseVersion {
  struct PublishedProblem {
    /// Its id is a ProblemKey.
    ProblemListing listing;
    Problem snapshot;
    /// Keys whose submissions become its own.
    Strings former_keys;
  };

  std::string id;
  std::string definition;
  std::string folder;
  Strings warnings;
  std::vector<Member> members;
  std::vector<PublishedProblem> problems;
  /// The assignments whose rules differ from the stored version's, and who changed them.
  Strings changed_assignments;
  std::string author;
};

/// All of it takes effect at once.
void publish_course(Store& store, const CourseVersion& version);
/// The last good version stays.
void record_course_error(Store& store, const std::string& folder, const std::string& error);
/// Closes the courses that came from any other folder. Their history stays.
void keep_course_folders(Store& store, const Strings& folders);

/// Notes that a grade in the course may have changed. For an open problem's empty id it does nothing.
/// Call it before changing submissions: locking the course, then users, then submissions avoids deadlocks.
void touch_course(Database& database, const std::string& course);
/// How many submissions each problem has that ever was the course's, by its key, leaving out those in
/// `except`.
std::map<std::string, std::int64_t> count_by_problem(Store& store, const std::string& course,
                                                     const Strings& except);

}  // namespace grader
