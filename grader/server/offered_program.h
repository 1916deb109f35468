#pragma once

#include <string>

#include "core/submission.h"
#include "server/call.h"

namespace grader {

/// The program that a request brings for a problem, to hand in or to run.
struct OfferedProgram {
  /// Its id in the store.
  std::string problem;
  Submission submission;
};

/// Throws a 404 for an unknown problem, and InputError for files that are no program that it takes.
OfferedProgram offered_program(const Call& call);

}  // namespace grader
