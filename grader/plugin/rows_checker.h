// A checker for the rows of a table, which may come in any order.
#pragma once

#include "plugin/checker.h"

namespace grader {

/// Each line of the answer must be in the output as often. Blank lines, and blanks around a line, do not
/// count.
class RowsChecker : public Checker {
 public:
  CheckerResult check(const CheckerFiles& files) const override;
};

}  // namespace grader
