#include "language/toolchains.h"

namespace grader {

const Toolchain& Toolchains::of(const Language& language) {
  const std::lock_guard lock(mutex_);
  const std::string key = language.id + "/" + language.harness.name;
  if (!found_.contains(key))
    found_[key] = root_ ? find_toolchain(language, *root_) : find_toolchain(language, configured_);
  return found_[key];
}

}  // namespace grader
