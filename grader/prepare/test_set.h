#pragma once

// Making a problem's inputs and answers with its own programs. Their failure is an exception.

#include <map>
#include <string>
#include <vector>

#include "build/program.h"
#include "cache/blob_cache.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "judge/judge.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

/// The test with its arguments and further files, and neither input nor answer.
TestCase test_without_input(const TestFiles& files, const BlobCache& blobs);

/// What a manifest pins of a test besides its answer: the input, and any arguments and files.
std::string hash_to_pin(const TestCase& test);

/// The files that the solver leaves on that test, of those that the test names.
std::map<std::string, Blob> make_written_files(const Descriptor& problem, const Submission& solver,
                                               const TestCase& test, const JudgeTools& tools);

Blob generate_input(const Program& generator, const TestFiles& test, const JudgeTools& tools);

/// Every test's input, in the problem's order. Generated ones are made anew.
std::vector<Blob> make_inputs(const Descriptor& problem, const JudgeTools& tools);

/// One line for each input that the problem's input format or a validator rejects.
Strings validate_inputs(const Descriptor& problem, const std::vector<Blob>& inputs, const JudgeTools& tools);

/// What the problem's task type makes of the solver's run on each input.
std::vector<Blob> make_answers(const Descriptor& problem, const Submission& solver,
                               const std::vector<Blob>& inputs, const JudgeTools& tools);

/// Throws InputError if outputs are compared with these answers and all are blank, since then a program that
/// does nothing passes.
void require_some_answer(const Descriptor& problem, const std::vector<Blob>& answers,
                         const Registry& registry);

/// Loose, so that answers can be made before the limits are tuned; `verify` holds a reference to the real
/// ones.
Limits reference_limits(const Program& reference, const Limits& problem);

}  // namespace grader
