#pragma once

#include "core/strings.h"

namespace grader {

/// A test framework's plugin. It adds a harness of its own name to each of its languages.
struct Framework {
  Strings languages;
  /// Whether a suite is read from the working folder as it runs, and not compiled with the submission.
  bool reads_suite = false;
};

}  // namespace grader
