#pragma once

#include <string>
#include <vector>

#include "core/problem.h"
#include "problem/descriptor.h"

namespace grader {

/// A test as a statement shows it.
struct Sample {
  std::string name;
  std::string input;
  std::string answer;
};

/// Those of at most `max_bytes`. `snapshot` is the descriptor's.
std::vector<Sample> samples_of(const Descriptor& descriptor, const Problem& snapshot,
                               std::uintmax_t max_bytes);

}  // namespace grader
