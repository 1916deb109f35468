#pragma once

#include <functional>
#include <vector>

#include "core/grade.h"
#include "core/gradebook.h"
#include "core/verdict.h"

namespace grader {

/// The verdicts of a student's program on the examples. Thread-safe.
using TryExamples =
    std::function<std::vector<Verdict>(std::size_t student, const std::vector<Counterexample>&)>;

/// Runs each failing program on the class's counterexamples, and groups those that fail the same ones.
/// Without `try_examples`, it groups those whose own counterexamples are equal. The largest group is first.
std::vector<CommonMistake> group_mistakes(const Gradebook& book, std::size_t problem,
                                          const TryExamples& try_examples, int threads);

}  // namespace grader
