#pragma once

#include <functional>

#include "core/gradebook.h"

namespace grader {

/// The verdicts of a student's program on the examples, a letter each. Thread-safe.
using TryExamples = std::function<std::string(std::size_t student, const std::vector<Counterexample>&)>;

/// Runs each failing program on the class's counterexamples, and groups those that fail the same ones.
/// Without `try_examples`, it groups those whose own counterexamples are equal. The largest group is first.
std::vector<CommonMistake> group_mistakes(const Gradebook& book, std::size_t problem,
                                          const TryExamples& try_examples, int threads);

}  // namespace grader
