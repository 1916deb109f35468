#pragma once

// What the commands that search for inputs share.

#include "cli/context.h"
#include "search/search.h"

namespace grader {

/// From --seed and --budget.
SearchOptions search_options(Context& context, Milliseconds usual_budget);

/// Throws InputError, with the reason, if no search is possible for the problem.
Problem searchable_snapshot(Context& context, const Descriptor& descriptor);

/// With the problem's own files added. Throws InputError, with the compiler's messages, if it does not
/// compile.
Program compile_for(const Problem& problem, const Submission& submission, Runner& runner);

/// The input, the answer and the output, or why there are none.
void print_example(Terminal& terminal, const Counterexample& example, bool has_answer = true);

}  // namespace grader
