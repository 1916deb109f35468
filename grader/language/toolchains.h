#pragma once

#include <map>
#include <mutex>
#include <string>

#include "language/language.h"
#include "language/toolchain.h"

namespace grader {

/// This machine's toolchains, each found when it is first needed. Thread-safe.
class Toolchains {
 public:
  explicit Toolchains(ToolPaths configured) : configured_(std::move(configured)) {}

  /// Throws MissingTool if it is not installed.
  const Toolchain& of(const Language& language);

 private:
  ToolPaths configured_;
  std::mutex mutex_;
  std::map<std::string, Toolchain> found_;
};

}  // namespace grader
