// An audit as the store has it. It goes by the ids of submissions, so that it stays true while the class goes
// on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/gradebook.h"
#include "io/json.h"
#include "store/problems.h"

namespace grader {

/// The submissions with full marks that count, each with its students.
using Passing = std::map<std::int64_t, std::vector<std::size_t>>;

struct StoredAudit {
  /// Nothing if the problem can have none, or has had none yet.
  std::optional<Audit> audit;
  /// Whether a worker is still to take in some of the submissions.
  bool is_pending = false;
};

/// Asks for a new one if those are not the submissions that the last one examined.
StoredAudit audit_of(Store& store, const StoredProblem& problem, const Passing& passing,
                     const Strings& leads);

/// For a worker to store. The audit's students are indices into `submissions`.
Json audit_result_for(const Json& request, const std::vector<std::int64_t>& submissions,
                      const std::optional<Audit>& audit);

}  // namespace grader
