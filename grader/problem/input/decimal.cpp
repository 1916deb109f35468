#include "problem/input/decimal.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

std::int64_t unit_of(int decimals) {
  std::int64_t unit = 1;
  while (decimals-- > 0) unit *= 10;
  return unit;
}

int decimals_in(std::string_view word) {
  const std::size_t point = word.find('.');
  return point == std::string_view::npos ? 0 : static_cast<int>(word.size() - point - 1);
}

std::optional<std::int64_t> scaled_number(std::string_view word, int decimals) {
  std::string digits(word);
  const int given = decimals_in(word);
  if (given > decimals || word.ends_with('.') || word.starts_with('.') || word.empty()) return std::nullopt;
  if (given > 0) digits.erase(digits.find('.'), 1);
  if (digits == "-") return std::nullopt;
  digits.append(decimals - given, '0');
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

std::string decimal_text(std::int64_t scaled, int decimals, bool padded) {
  if (decimals == 0) return std::to_string(scaled);
  const std::int64_t unit = unit_of(decimals);
  std::string text = fmt::format("{}{}.{:0{}}", scaled < 0 ? "-" : "", std::abs(scaled / unit),
                                 std::abs(scaled % unit), decimals);
  if (padded) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace grader
