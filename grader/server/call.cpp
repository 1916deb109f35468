#include "server/call.h"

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

std::optional<std::int64_t> whole_number(const std::string& text) {
  if (text.empty() || text.size() > 15 || text.find_first_not_of("0123456789") != std::string::npos)
    return std::nullopt;
  return std::stoll(text);
}

}  // namespace grader
