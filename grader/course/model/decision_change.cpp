#include "course/model/decision_change.h"

#include <algorithm>
#include <functional>

namespace grader {

namespace {

using TakeValue = std::function<void(const Strings& path, const Json& value)>;

/// Calls `take` for each value that is no object, at any depth.
void for_each_value(const Json& object, const TakeValue& take, const Strings& path = {}) {
  for (const auto& [key, value] : object.items()) {
    const Strings inner = concatenated(path, {key});
    value.is_object() ? for_each_value(value, take, inner) : take(inner, value);
  }
}

const Json& value_at_path(const Json& object, const Strings& path) {
  const Json* value = &object;
  for (const std::string& key : path) value = &member_at(*value, key);
  return *value;
}

Json values_where(const Json& object, const std::function<bool(const Strings&, const Json&)>& is_kept) {
  Json kept = Json::object();
  for_each_value(object, [&](const Strings& path, const Json& value) {
    if (!is_kept(path, value)) return;
    Json* place = &kept;
    for (const std::string& key : path) place = &(*place)[key];
    *place = value;
  });
  return kept;
}

}  // namespace

void add_change(Json& stored, const Json& change, const Json& from_files) {
  for (const auto& [key, value] : change.items()) {
    if (!value.is_object()) {
      stored[key] = value;
      continue;
    }
    const Json& beneath = member_at(from_files, key);
    const bool was_removed = stored.contains(key) && stored[key].is_null();
    Json& part = stored[key];
    if (!part.is_object()) part = Json::object();
    // What was removed as a whole stays removed, key by key.
    if (was_removed) {
      for (const auto& each : beneath.items()) part[each.key()] = nullptr;
    }
    add_change(part, value, beneath);
  }
}

bool is_only_marking(const Json& change) {
  const auto needs_teacher = [](const Strings& path, const Json& /*value*/) {
    return !contains(Strings{"rubric", "comment", "attempts", "saved_comments"}, path[0]) &&
           (path.size() != 3 || path[2] != "comment");
  };
  return values_where(change, needs_teacher).empty();
}

std::vector<Clash> clashes_of(const Json& change, const Json& seen, const Json& saved) {
  std::vector<Clash> clashes;
  for_each_value(change, [&](const Strings& path, const Json& wanted) {
    const Json& present = value_at_path(saved, path);
    if (path[0] != "attempts" && present != wanted && present != value_at_path(seen, path))
      clashes.push_back({path, present, wanted});
  });
  return clashes;
}

Json part_for_teammate(const Json& change, const Json& own, const Json& teammates) {
  return values_where(change, [&](const Strings& path, const Json& /*value*/) {
    if (path[0] == "excused" || (path[0] == "score" && member_at(teammates, "excused") == true)) return false;
    return path[0] == "attempts" || value_at_path(own, path) == value_at_path(teammates, path);
  });
}

Json additions_since(const Json& before, const Json& now) {
  return values_where(
      now, [&](const Strings& path, const Json& value) { return value != value_at_path(before, path); });
}

}  // namespace grader
