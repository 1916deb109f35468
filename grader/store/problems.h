#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cache/blob_cache.h"
#include "core/problem.h"
#include "core/strings.h"
#include "store/database.h"
#include "store/store.h"

namespace grader {

/// What students see of a problem, as JSON texts.
struct ProblemListing {
  std::string id;
  std::string summary;
  std::string page;
  /// The name of its folder or archive, by which it is known while that is broken.
  std::string origin;
};

/// Lets problems take submissions at once; these wait until it is published. A published one stays as it is.
void announce_problems(Store& store, const std::vector<ProblemListing>& listings);
/// Stores the snapshot with its test files, and makes it the one that jobs are judged on.
void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot);
// The two steps of that.
void store_snapshot(Store& store, const Problem& snapshot);
void set_problem(Database& database, const ProblemListing& listing, const std::string& version,
                 bool is_listed);
/// Why the latest edit of a problem was refused. Publishing it clears that.
void record_problem_error(Store& store, const std::string& id, const std::string& error);
/// Closes the others to new submissions, and returns their ids. Their history stays.
Strings keep_listed(Store& store, const std::set<std::string>& ids);

struct ProblemState {
  std::string summary;
  std::string page;
  /// Empty until it is published.
  std::string version;
  std::string error;
};
/// Of any problem, listed or not. Throws if there is none.
ProblemState problem_state(Store& store, const std::string& id);
/// Open problems that are no longer served, and have submissions.
std::vector<ProblemListing> closed_problems(Store& store);

/// Without their pages.
std::vector<ProblemListing> listed_problems(Store& store);
/// Nothing unless the problem is listed.
std::optional<std::string> problem_page(Store& store, const std::string& id);

/// Fetches those test files that this machine lacks, by their hashes.
Problem fetch_snapshot(Store& store, const std::string& version, const BlobCache& blobs);

}  // namespace grader
