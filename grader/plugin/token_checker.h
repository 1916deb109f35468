#pragma once

#include "plugin/checker.h"

namespace grader {

/// Output and answer must have the same whitespace-separated tokens, byte for byte. Its memory does
/// not grow with the files, nor with their longest token.
class TokenChecker : public Checker {
 public:
  CheckResult check(const CheckFiles& files) const override;
};

}  // namespace grader
