// A control is a case with one more assertion at its end, which no program can meet. It runs under the case's
// own name, so a program cannot tell the two apart. One that passes it has tampered with the framework, or
// returns a value that claims to equal anything.
#pragma once

#include <vector>

#include "core/submission.h"
#include "io/yaml.h"
#include "judge/tasks/suite/case_records.h"
#include "judge/tasks/suite/suite_source.h"

namespace grader {

/// The suite's files with each of the cases turned into its control. `framework` is the framework's manifest.
std::vector<SourceFile> control_suite(const SuiteSource& source, const std::vector<CaseRecord>& cases,
                                      const Yaml& framework);

}  // namespace grader
