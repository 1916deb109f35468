#include "io/time_zone.h"

#include <date/tz.h>

#include <map>
#include <stdexcept>

#include "core/strings.h"

namespace grader {

namespace {

/// Null for a fixed offset. Throws if the system does not know the name.
const date::time_zone* rules_of(const std::string& zone) {
  if (zone.empty() || parse_offset(zone)) return nullptr;
  // These have one meaning, though the data has no zone of that name.
  static const std::map<std::string, std::string> abbreviations{{"JST", "Asia/Tokyo"}, {"KST", "Asia/Seoul"}};
  // The library guards its first use too, but where the thread sanitizer cannot see it.
  [[maybe_unused]] static const date::tzdb& loaded = date::get_tzdb();
  return date::locate_zone(abbreviations.contains(zone) ? abbreviations.at(zone) : zone);
}

std::chrono::seconds fixed_offset_of(const std::string& zone) {
  return parse_offset(zone).value_or(std::chrono::seconds());
}

}  // namespace

std::optional<std::chrono::seconds> parse_offset(const std::string& text) {
  if (text == "Z" || text == "UTC" || text == "GMT") return std::chrono::seconds();
  const std::string offset = text.substr(text.starts_with("UTC") || text.starts_with("GMT") ? 3 : 0);
  if (!matches_any({"[+-][0-9]", "[+-][01][0-9]", "[+-][01][0-9][0-5][0-9]", "[+-][0-9]:[0-5][0-9]",
                    "[+-][01][0-9]:[0-5][0-9]"},
                   offset))
    return std::nullopt;
  const int digits = std::stoi(replace_all(offset, ":", ""));
  return std::chrono::minutes(offset.size() <= 3 ? 60 * digits : 60 * (digits / 100) + digits % 100);
}

bool is_time_zone(const std::string& zone) {
  // In the data these have no summer time, which is seldom what a teacher means by them.
  if (zone == "EST" || zone == "MST") return false;
  try {
    rules_of(zone);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

LocalTime local_time_at(Instant instant, const std::string& zone) {
  const date::time_zone* rules = rules_of(zone);
  return LocalTime(instant.time_since_epoch() +
                   (rules == nullptr ? fixed_offset_of(zone) : rules->get_info(instant).offset));
}

Instant instant_at(LocalTime time, const std::string& zone, bool later) {
  const date::time_zone* rules = rules_of(zone);
  if (rules == nullptr) return Instant(time.time_since_epoch() - fixed_offset_of(zone));
  const date::local_info info = rules->get_info(date::local_seconds(time.time_since_epoch()));
  // A time that the clocks skip is read as if they had not yet.
  const bool takes_second = later && info.result == date::local_info::ambiguous;
  return Instant(time.time_since_epoch() - (takes_second ? info.second : info.first).offset);
}

std::string abbreviation_at(Instant instant, const std::string& zone) {
  const date::time_zone* rules = rules_of(zone);
  return rules == nullptr ? "" : rules->get_info(instant).abbrev;
}

Instant later_by(Instant start, Period period, std::int64_t count, const std::string& zone) {
  const auto length = std::chrono::ceil<std::chrono::seconds>(period.length * count);
  if (!period.is_in_days || length.count() == 0) return start + length;
  return instant_at(local_time_at(start, zone) + length, zone, true);
}

}  // namespace grader
