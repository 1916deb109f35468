// An audit compares the programs that pass a problem's tests with its reference, on inputs that are no tests.
#pragma once

#include <functional>

#include "core/gradebook.h"
#include "io/json.h"
#include "judge/judge.h"

namespace grader {

struct AuditRequest {
  std::size_t programs = 0;
  /// Thread-safe.
  std::function<Submission(std::size_t)> load;
  /// Inputs on which others in the class fail.
  Strings leads;
  int threads = 1;
  Reuse reuse = Reuse::results;
};

bool can_be_audited(const Problem& problem);

/// Its students are the indices of the request's programs. The grader's own failure is an exception.
Audit audit_programs(const Judge& judge, const AuditRequest& request);

}  // namespace grader
