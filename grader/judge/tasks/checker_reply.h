#pragma once

// What the two conventions' exit statuses and messages mean. Both functions return nothing for a status
// that is no verdict, and throw std::invalid_argument, with words to follow "the checker", for nonsense.

#include <optional>
#include <string>
#include <string_view>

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

}  // namespace grader
