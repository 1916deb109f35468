#include "cache/use_counter.h"

namespace grader {

std::int64_t UseCounter::add(const std::string& key) const {
  const fs::path file = space_.path_of("uses", key);
  fs::create_directories(file.parent_path());
  const std::int64_t uses = add_to_count(file, 1);
  if (uses == 1) space_.note_growth(0);
  return uses;
}

}  // namespace grader
