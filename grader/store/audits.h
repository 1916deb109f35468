// Each problem has at most one audit: the latest that was asked for, and the latest result.
#pragma once

#include <string>

#include "io/json.h"
#include "store/jobs.h"
#include "store/store.h"

namespace grader {

/// Queues it, unless one of that problem is queued already, which then takes this request.
void request_audit(Store& store, const std::string& problem, const Json& request);
Json audit_request(Store& store, const std::string& problem);
/// Empty until there is one.
Json audit_result(Store& store, const std::string& problem);
void finish_audit(Store& store, const Job& job, const Json& result);

}  // namespace grader
