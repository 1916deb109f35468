// The inputs on which programs that pass the tests are likeliest to be wrong.
#pragma once

#include "core/strings.h"
#include "core/submission.h"
#include "search/search.h"

namespace grader {

/// The same for every program, the likeliest first: the least inputs, and the tests with ties made in them,
/// at their bounds, and cut short.
Strings inputs_for_everyone(const SearchSpace& space);
/// Small ones that are drawn at random, or vary a test.
Strings drawn_inputs(const SearchSpace& space);
/// The tests with a constant of the program in them, or a neighbour of it.
Strings inputs_with_constants(const SearchSpace& space, const Submission& program);

}  // namespace grader
