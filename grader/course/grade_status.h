#pragma once

#include "core/gradebook.h"
#include "course/overrides.h"
#include "course/policy/mark.h"
#include "course/policy/policy.h"

namespace grader {

/// What a problem's mark and the teacher's decisions say of it. The caller adds the attempt's grade and
/// files.
Part part_from(const ProblemMark& marked, const Override& override, std::size_t problem);

/// Sets a student's status, and what follows from it, once their parts and score are known.
void set_status(Student& student, const Exceptions& exceptions, bool handed_in);

}  // namespace grader
