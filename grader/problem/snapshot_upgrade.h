#pragma once

#include <nlohmann/json_fwd.hpp>

namespace grader {

inline constexpr int kSnapshotFormat = 4;

/// Brings a stored snapshot of any earlier format to the present one. Throws for a newer one.
nlohmann::json upgrade_snapshot(nlohmann::json snapshot);

}  // namespace grader
