#include "server/course_cache.h"

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "course/course_json.h"
#include "io/hash.h"
#include "io/json.h"
#include "store/store.h"

namespace grader {

std::optional<ServedCourse> CourseCache::find(Store& store, const std::string& id) {
  std::optional<StoredCourse> stored = find_course(store, id);
  if (!stored) return std::nullopt;
  if (const std::lock_guard lock(mutex_); parsed_[id].first == stored->digest)
    return ServedCourse{*stored, parsed_[id].second};
  const std::string definition = course_definition(store, id);
  const auto course = std::make_shared<const Course>(course_from_json(Json::parse(definition)));
  const std::lock_guard lock(mutex_);
  parsed_[id] = {hash_of(definition), course};
  return ServedCourse{*stored, course};
}

}  // namespace grader
