// A stored problem has a place: an assignment of a course, and a name there. Open practice is the course with
// the empty id.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cache/blob_cache.h"
#include "core/grade.h"
#include "core/problem.h"
#include "core/strings.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

/// What students see of a problem, as JSON texts.
struct ProblemListing {
  /// Its name in its place.
  std::string id;
  std::string summary;
  std::string page;
  /// The name of its folder or archive, by which it is known while that is broken.
  std::string origin;
  /// What its statements link to, by the hash under which its page has each.
  std::map<std::string, std::string> attachments;
  bool has_environment = false;
};

/// An open problem's id in the store is its name. Any other's means nothing.
struct StoredProblem {
  std::string id;
  std::string course;
  std::string assignment;
  std::string name;
  /// Empty until it is published.
  std::string version;
  /// Why its latest edit was refused.
  std::string error;
  /// Whether it is in its assignment today. If not, its submissions stay.
  bool is_listed = false;
  /// What its autograder's results have shown so far. See AssignedProblem::reported_points, and
  /// Grade::conceals_tests.
  double reported_points = 0;
  bool conceals_tests = false;
};

/// What is unset matches all.
struct ProblemFilter {
  std::optional<std::string> course;
  std::optional<std::string> assignment;
  std::optional<std::string> name;
};

std::vector<StoredProblem> find_problems(Reader& store, const ProblemFilter& filter);
// These throw if there is none.
StoredProblem stored_problem(Reader& store, const std::string& id);
std::string stored_page(Store& store, const std::string& id);
std::string stored_blob(Store& store, const std::string& hash);

/// Stores a snapshot with its test files.
void store_snapshot(Store& store, const Problem& snapshot);
/// Lists a problem in its place, with the snapshot that its jobs are judged on. Returns its id.
std::string set_problem(Database& database, const std::string& course, const std::string& assignment,
                        const ProblemListing& listing, const std::string& version);
/// Keeps what an autograder's grade shows of its problem. Returns whether that is anything new.
bool note_report(Database& database, const std::string& problem, const Grade& grade);
/// Fetches those test files that this machine lacks, by their hashes.
Problem fetch_snapshot(Store& store, const std::string& version, const BlobCache& blobs);

// The problems of open practice change one by one, unlike a course's.

/// Lets problems take submissions at once; these wait until it is published. A published one stays as it is.
void announce_problems(Store& store, const std::vector<ProblemListing>& listings);
void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot);
/// Publishing it clears that.
void record_problem_error(Store& store, const std::string& id, const std::string& error);
/// Closes the others to new submissions, and returns their ids. Their history stays.
Strings keep_listed(Store& store, const std::set<std::string>& ids);
// These two leave the pages out. The second has those that are no longer served, and have submissions.
std::vector<ProblemListing> listed_problems(Store& store);
std::vector<ProblemListing> closed_problems(Store& store);

}  // namespace grader
