#include "server/call.h"

#include <optional>

namespace grader {

Strings Call::parameters(std::string_view name) const {
  Strings values;
  for (const auto& [key, value] : query) {
    if (key == name) values.push_back(value);
  }
  return values;
}

std::string Call::parameter(std::string_view name) const {
  const Strings values = parameters(name);
  return values.empty() ? "" : values[0];
}

std::int64_t Call::numeric_id() const {
  const std::optional<std::int64_t> number = whole_number(id);
  if (!number) throw HttpError(404, "not found");
  return *number;
}

}  // namespace grader
