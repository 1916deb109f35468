// The folder of a course that is edited in the browser. Each edit makes a version, which a worker prepares.
// The latest version is the draft, and students see the published one.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/json.h"
#include "store/jobs.h"
#include "store/store.h"

namespace grader {

struct CourseFile {
  std::string hash;
  std::int64_t size = 0;

  bool operator==(const CourseFile&) const = default;
};
/// By their paths within the folder.
using CourseFiles = std::map<std::string, CourseFile>;

struct CourseVersion {
  std::string course;
  /// From 1, within the course.
  std::int64_t number = 0;
  std::string author;
  std::string note;
  /// Whether it is published as soon as it proves valid.
  bool publishes = false;
  /// The path of a problem to verify, if any, and whether to regenerate its answers first.
  std::string problem;
  bool regenerates = false;
  /// Inputs to add as tests first: {assignment, problem, inputs}, or null.
  Json new_tests;
  /// "preparing", and then "skipped", "broken", "ready" or "published".
  std::string state = "preparing";
  /// What the worker found: `error`, `warnings`, `findings`, and the paths of `problems`.
  Json result = Json::object();
  Instant time;
};

/// Keeps the bytes for versions to name.
CourseFile store_course_file(Store& store, const std::string& course, const std::string& bytes);
std::string course_file_bytes(Store& store, const std::string& course, const CourseFile& file);
/// Of all versions.
std::int64_t bytes_kept_for(Store& store, const std::string& course);

/// 0 if there is none.
std::int64_t latest_version(Reader& store, const std::string& course);
CourseFiles files_in_version(Reader& store, const std::string& course, std::int64_t number);
std::optional<CourseVersion> find_version(Reader& store, const std::string& course, std::int64_t number);
/// Newest first, from those before `before`.
std::vector<CourseVersion> list_versions(Reader& store, const std::string& course, std::int64_t before,
                                         std::int64_t limit);
/// The latest that has verified the problem.
std::optional<CourseVersion> last_verification(Reader& store, const std::string& course,
                                               const std::string& problem);

/// Adds it after the latest, queues its job, and returns its number. The caller has locked the course.
std::int64_t add_version(Database& database, const CourseVersion& version, const CourseFiles& files);
/// Nothing if the course has been deleted.
std::optional<CourseVersion> version_for(Reader& store, const Job& job);
/// Stores its state, its result and its bundle. Of the bundles, only the published one and the latest are
/// kept.
void finish_version(Database& database, const CourseVersion& version, const std::string& bundle);
/// Empty unless it is kept.
std::string bundle_of_version(Reader& store, const std::string& course, std::int64_t number);

}  // namespace grader
