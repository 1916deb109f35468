#pragma once

// What the two conventions' exit statuses and messages mean. Both functions return nothing for a status
// that is no verdict, and throw std::invalid_argument, with words to follow "the checker", for nonsense.

#include <optional>
#include <string>
#include <string_view>

#include "core/problem.h"
#include "plugin/checker.h"

namespace grader {

std::optional<CheckerResult> read_testlib_reply(int status, std::string_view errors);

/// The contents of the files of these names in the feedback folder.
struct KattisFeedback {
  std::optional<std::string> judgemessage;
  std::optional<std::string> teammessage;
  std::optional<std::string> score;
  std::optional<std::string> score_multiplier;
};

std::optional<CheckerResult> read_kattis_reply(int status, const KattisFeedback& feedback);

/// For any convention but Kattis's. Besides testlib's own:
///   exit_status     0 accepts and 1 rejects
///   testlib_points  "points N" accepts, and N is the test's score itself
///   coci            "partial A/B" accepts, with that share
///   peg             two numbers on successive lines accept, with their quotient as the share
std::optional<CheckerResult> read_exit_status(Convention convention, int status, std::string_view printed);

}  // namespace grader
