#pragma once

// A snapshot as a document: what a daemon stores for its workers, and what versions are hashes of.

#include <functional>

#include "io/json.h"

namespace grader {

/// Files appear in the document as their hashes. These hear of each, and may be left empty.
struct SnapshotFiles {
  std::function<void(const Blob&)> on_blob;
  std::function<void(const std::string& text)> on_source;
};

/// All of the problem but its version.
Json snapshot_json(const Problem& problem, const SnapshotFiles& files = {});

/// Reads every format so far. Throws for a newer one.
Problem snapshot_from_json(const Json& json, const std::function<Blob(const std::string& hash)>& fetch);

/// Hash of everything but the title.
std::string version_of(const Problem& problem);
std::string version_of(const Checking& checking);

}  // namespace grader
