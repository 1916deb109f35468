// Prepares the versions of the courses that the daemon keeps.
#pragma once

#include "judge/judge.h"
#include "problem/catalog.h"
#include "store/jobs.h"
#include "store/store.h"

namespace grader {

/// Reads no path outside the course's folder. A course may name one of the catalog's open problems by its id.
void prepare_course(Store& store, const Job& job, const Catalog& catalog, const JudgeTools& tools);

}  // namespace grader
