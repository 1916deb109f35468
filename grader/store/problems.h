#pragma once

#include "judge/state_folder.h"
#include "store/store.h"

namespace grader {

/// What students see of a problem, as JSON texts.
struct ProblemListing {
  std::string id;
  std::string summary;
  std::string page;
};

/// Lets a problem take submissions at once; they wait until it is published. A published one stays as it is.
void announce_problem(Store& store, const ProblemListing& listing);
/// Stores the snapshot with its test files, and makes it the one that jobs are judged on.
void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot,
                     const StateFolder& state);
/// Closes the others to new submissions. Their history stays.
void keep_listed(Store& store, const Strings& ids);

/// Without their pages.
std::vector<ProblemListing> listed_problems(Store& store);
/// Nothing unless the problem is listed.
std::optional<std::string> problem_page(Store& store, const std::string& id);

/// Fetches those test files that this machine lacks, by their hashes.
Problem fetch_snapshot(Store& store, const std::string& version, const StateFolder& state);

}  // namespace grader
