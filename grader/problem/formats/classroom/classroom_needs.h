// A template's tests install what they need each time, from the network. Here that is done once, into an
// environment, and the same commands then find their work done.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/submission.h"
#include "problem/descriptor.h"
#include "problem/formats/classroom/classroom_tests.h"

namespace grader {

/// Where the tests run in an environment. What the template installs into its own folder is there already.
inline constexpr const char* kTemplateFolder = "/autograder/repository";

/// Fills in what the template needs of an environment, and whether it must have one. `words` are those of its
/// commands and its build files.
void add_classroom_needs(const ClassroomTests& tests, const std::vector<SourceFile>& files,
                         const std::set<std::string>& words, Descriptor& problem);

}  // namespace grader
