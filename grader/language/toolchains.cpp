#include "language/toolchains.h"

namespace grader {

const Toolchain& Toolchains::of(const Language& language) {
  const std::lock_guard lock(mutex_);
  if (!found_.contains(language.id)) found_[language.id] = find_toolchain(language, configured_);
  return found_[language.id];
}

}  // namespace grader
