#include "worker/audit_jobs.h"

#include <fmt/format.h>

#include "io/log.h"
#include "records/stored_audit.h"
#include "search/audit.h"
#include "store/audits.h"
#include "store/submissions.h"

namespace grader {

void carry_out_audit(Store& store, const Job& job, const WorkerInfo& worker, LoadedProblems& problems) {
  constexpr std::int64_t kMaxAuditClaims = 3;
  try {
    const Json request = audit_request(store, job.problem);
    std::vector<std::int64_t> ids;
    std::optional<Audit> audit;
    try {
      const std::shared_ptr<LoadedProblem> problem = problems.load(text_at(request, "version"), false);
      if (job.claim <= kMaxAuditClaims && can_be_audited(problem->judge.problem())) {
        for (const std::int64_t id : request.at("submissions")) {
          if (job.language == kAnyEnvironment ||
              contains(worker.languages, stored_submission(store, id).language))
            ids.push_back(id);
        }
        audit = audit_programs(problem->judge,
                               {ids.size(), [&](std::size_t i) { return stored_submission(store, ids[i]); },
                                request.at("leads")});
      }
    } catch (const StoreError&) {
      throw;
    } catch (const std::exception& error) {
      log_warning(fmt::format("the audit of {} did not work: {}", job.problem_name, error.what()));
    }
    finish_audit(store, job, audit_result_for(request, ids, audit));
  } catch (const StoreError& error) {
    log_warning(fmt::format("the audit of {}: {}", job.problem_name, error.what()));  // its lease runs out
  }
}

}  // namespace grader
