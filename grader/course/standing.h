#pragma once

#include "core/gradebook.h"
#include "course/policy/policy.h"

namespace grader {

/// Sets a student's standing, and what follows from it, once their parts and score are known.
void set_standing(Student& student, const Exceptions& exceptions, bool handed_in);

}  // namespace grader
