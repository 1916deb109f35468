#pragma once

#include "problem/descriptor.h"
#include "store/problems.h"

namespace grader {

/// Without a snapshot it has no samples yet.
ProblemListing listing_of(const Descriptor& problem, const Problem* snapshot);

}  // namespace grader
