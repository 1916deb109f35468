#pragma once

#include "judge/runner.h"
#include "problem/descriptor.h"
#include "problem/test_files.h"

namespace grader {

/// Every test's input, in the listing's order. Generated ones are made anew. Throws if that fails.
std::vector<Blob> make_inputs(const Descriptor& problem, const TestListing& listing, Runner& runner);

/// One line for each input that the problem's input format or a validator rejects.
Strings validate_inputs(const Descriptor& problem, const TestListing& listing,
                        const std::vector<Blob>& inputs, Runner& runner);

/// The solver's output for each input, or what a testlib interactor makes of it. Throws if it fails on any.
std::vector<Blob> make_answers(const Descriptor& problem, const Submission& solver,
                               const TestListing& listing, const std::vector<Blob>& inputs, Runner& runner);

}  // namespace grader
