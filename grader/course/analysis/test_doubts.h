// What a class's results say about the tests themselves.
#pragma once

#include "core/gradebook.h"

namespace grader {

/// Tests that every program fails, and one that most fail in the same way.
std::vector<Note> doubts_about_tests(const Gradebook& book, std::size_t problem);

/// The inputs of the class's counterexamples, the commonest first.
Strings leads_in(const Gradebook& book, std::size_t problem);

/// "9 of 41 programs with full marks are wrong on one of these 2 inputs". Empty if none is.
std::string headline_of(const Audit& audit);
/// All whom its tests catch, in order.
std::vector<std::size_t> students_caught_by(const Audit& audit);

}  // namespace grader
