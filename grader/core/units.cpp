#include "core/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <initializer_list>

#include "core/strings.h"

namespace grader {
namespace {

struct Unit {
  /// Separated by spaces.
  std::string_view spellings;
  std::int64_t factor;
};

std::optional<std::int64_t> parse_quantity(std::string_view text, std::initializer_list<Unit> units) {
  text = trim(text);
  const std::size_t unit_start = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<double> number = parse_number(text.substr(0, unit_start));
  if (!number) return std::nullopt;
  const std::string spelling = lower(trim(text.substr(unit_start)));
  for (const Unit& unit : units) {
    const double value = *number * static_cast<double>(unit.factor);
    if (contains(split_words(unit.spellings), spelling) && value < 1e15) return std::llround(value);
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  text = trim(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

Milliseconds from_seconds(double seconds) {
  return Milliseconds(std::llround(seconds * 1000));
}

std::optional<Milliseconds> parse_duration(std::string_view text) {
  const std::optional<std::int64_t> count = parse_quantity(text, {{"ms", 1},
                                                                  {"s sec secs second seconds", 1000},
                                                                  {"m min mins minute minutes", 60'000},
                                                                  {"h hour hours", 3'600'000},
                                                                  {"d day days", 86'400'000},
                                                                  {"w week weeks", 604'800'000}});
  return count ? std::optional(Milliseconds(*count)) : std::nullopt;
}

std::optional<std::int64_t> parse_size(std::string_view text) {
  return parse_quantity(text, {{"b bytes", 1}, {"k kb kib", kKiB}, {"m mb mib", kMiB}, {"g gb gib", kGiB}});
}

std::string format_duration(Milliseconds duration) {
  if (duration.count() < 1000) return fmt::format("{} ms", duration.count());
  return fmt::format("{} s", static_cast<double>(duration.count()) / 1000);
}

std::string format_size(std::int64_t bytes) {
  if (bytes < kKiB) return fmt::format("{} B", bytes);
  const bool small = bytes < kMiB;
  const double amount = static_cast<double>(bytes) / static_cast<double>(small ? kKiB : kMiB);
  return format_number(std::round(amount * 10) / 10) + (small ? " KiB" : " MiB");
}

std::string format_excess(std::int64_t bytes, std::int64_t limit) {
  if (format_size(bytes) != format_size(limit))
    return fmt::format("{}; the limit is {}", format_size(bytes), format_size(limit));
  return fmt::format("{} bytes; the limit is {}, or {} bytes", bytes, format_size(limit), limit);
}

std::string format_number(double number) {
  return fmt::format("{}", std::round(number * 100) / 100 + 0.0);
}

std::optional<std::int64_t> whole_number(const std::string& text) {
  if (!is_digits(text) || text.size() > 15) return std::nullopt;
  return std::stoll(text);
}

std::optional<Period> parse_period(std::string_view text) {
  const std::optional<Milliseconds> length = parse_duration(text);
  if (!length) return std::nullopt;
  return Period{*length, contains_any(lower(text), {"d", "w"}) && !contains(lower(text), "sec") &&
                             *length % std::chrono::days(1) == Milliseconds()};
}

}  // namespace grader
