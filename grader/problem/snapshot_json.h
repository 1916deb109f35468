#pragma once

// A snapshot as a document: what a daemon stores for its workers, and what versions are hashes of.

#include <functional>
#include <string>

#include "core/problem.h"

namespace grader {

/// All of the problem but its version. Files and sources appear in it as their hashes, and are passed to
/// `on_blob` and `on_source`.
std::string snapshot_text(Problem problem, const std::function<void(const Blob&)>& on_blob,
                          const std::function<void(const std::string& text)>& on_source);

/// Reads every format so far. Throws for a newer one.
Problem snapshot_from_text(const std::string& text,
                           const std::function<Blob(const std::string& hash)>& fetch);

/// Hash of everything but the title.
std::string version_of(const Problem& problem);
/// Hash of how one test is run and checked.
std::string version_of(const TaskSettings& task, const Checking& checking);

}  // namespace grader
