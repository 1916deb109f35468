// The overrides are a file of the teacher's decisions about single students.
#pragma once

#include <string_view>
#include <vector>

#include "course/download/hand_ins.h"
#include "course/model/assignment.h"
#include "course/roster/people_index.h"
#include "plugin/registry.h"

namespace grader {

/// Adds the assignment's overrides, if it has any, to the hand-ins. A student whom the file introduces by
/// name gets a new one. Throws InputError.
void read_overrides(const Assignment& assignment, const Registry& registry, const PeopleIndex& people,
                    std::vector<HandIn>& hand_ins);

/// The commented file that a first run leaves for the teacher.
std::string_view overrides_template();

}  // namespace grader
