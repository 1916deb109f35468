#include "worker/loaded_problems.h"

#include <algorithm>

#include "store/problems.h"

namespace grader {

std::shared_ptr<LoadedProblem> LoadedProblems::load(const std::string& version, bool refetch) {
  constexpr std::size_t kMaxLoaded = 16;
  const std::lock_guard lock(mutex_);
  const auto known = std::ranges::find_if(
      recent_, [&](const auto& each) { return each->judge.problem().version == version; });
  std::shared_ptr<LoadedProblem> loaded =
      known == recent_.end() || refetch
          ? std::make_shared<LoadedProblem>(fetch_snapshot(store_, version, tools_.blobs), tools_)
          : *known;
  // An older version of the same problem is seldom needed again.
  std::erase_if(recent_,
                [&](const auto& each) { return each->judge.problem().id == loaded->judge.problem().id; });
  if (recent_.size() == kMaxLoaded) recent_.erase(recent_.begin());
  recent_.push_back(loaded);
  return loaded;
}

}  // namespace grader
