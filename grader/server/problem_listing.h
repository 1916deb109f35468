#pragma once

#include <string>

#include "core/problem.h"
#include "plugin/parts.h"
#include "problem/descriptor.h"
#include "store/problems.h"

namespace grader {

/// Without a snapshot it has no samples yet.
ProblemListing listing_of(const Descriptor& problem, const Parts& parts, const std::string& origin,
                          const Problem* snapshot);

}  // namespace grader
