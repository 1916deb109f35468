#include "io/calendar.h"

#include <fmt/core.h>
#include <unicode/smpdtfmt.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {
namespace {

using icu::UnicodeString;

struct Spelling {
  bool has_offset;
  std::unique_ptr<icu::SimpleDateFormat> format;
};

std::unique_ptr<icu::SimpleDateFormat> make_format(const std::string& pattern, const char* locale) {
  UErrorCode status = U_ZERO_ERROR;
  auto format =
      std::make_unique<icu::SimpleDateFormat>(UnicodeString::fromUTF8(pattern), icu::Locale(locale), status);
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU: ") + u_errorName(status));
  format->setCalendarLenient(0);
  return format;
}

/// Only orders that cannot be mistaken: the year comes first, or the month is a word.
std::vector<Spelling> make_spellings() {
  std::vector<Spelling> spellings;
  for (const std::string date :
       {"y-M-d ", "y-M-d'T'", "y/M/d ", "y.M.d ", "y.M.d. ", "EEEE, d MMMM y, ", "EEEE, MMMM d, y, ",
        "d MMMM y ", "d MMMM y, ", "MMMM d, y ", "MMMM d, y, ", "d-MMM-y "}) {
    for (const std::string time : {"H:mm", "H:mm:ss", "H:mm:ss.S", "h:mm a", "h:mm:ss a"}) {
      spellings.push_back({false, make_format(date + time, "en")});
      if (!date.starts_with("y-")) continue;
      for (const char* offset : {"XXX", "XX"})
        spellings.push_back({true, make_format(date + time + offset, "en")});
    }
  }
  for (const char* korean :
       {"y-M-d a h:mm", "y-M-d a h:mm:ss", "y. M. d. a h:mm", "y. M. d. a h:mm:ss", "y년 M월 d일 a h:mm"}) {
    spellings.push_back({false, make_format(korean, "ko")});
  }
  return spellings;
}

/// ICU would take the first number of 03/02/26 for the year.
bool has_clear_year(const std::string& text) {
  return matches_any({"[12][0-9][0-9][0-9]*", "*[a-z]*[12][0-9][0-9][0-9]*"}, text);
}

icu::TimeZone* new_zone(const std::string& zone) {
  return icu::TimeZone::createTimeZone(UnicodeString::fromUTF8(zone.empty() ? "UTC" : zone));
}

}  // namespace

bool is_time_zone(const std::string& zone) {
  return *std::unique_ptr<icu::TimeZone>(new_zone(zone)) != icu::TimeZone::getUnknown();
}

Instant parse_instant(const std::string& text, const std::string& zone) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static std::vector<Spelling> spellings = make_spellings();
  const UnicodeString written = UnicodeString::fromUTF8(replace_all(text, " UTC", "Z"));
  for (auto spelling = spellings.begin(); spelling != spellings.end(); ++spelling) {
    spelling->format->adoptTimeZone(new_zone(zone));
    icu::ParsePosition position;
    const Instant instant(
        std::chrono::seconds(static_cast<std::int64_t>(spelling->format->parse(written, position) / 1000)));
    if (position.getIndex() != written.length() || !has_clear_year(text) || instant < Instant()) continue;
    if (!spelling->has_offset && zone.empty()) {
      throw InputError(fmt::format(
          "'{}' has no time zone; set 'timezone' in the assignment, or add an offset such as +09:00",
          excerpt(text)));
    }
    std::iter_swap(spelling, spellings.begin());  // the next row is spelled the same way
    return instant;
  }
  throw InputError(
      fmt::format("'{}' needs a date in an order that cannot be mistaken, and a time of day; write it like "
                  "2026-03-02 23:59",
                  excerpt(text)));
}

std::string format_instant(Instant instant, const std::string& zone) {
  thread_local const auto format = make_format("yyyy-MM-dd HH:mm:ss xxx", "en");
  format->adoptTimeZone(new_zone(zone));
  UnicodeString written;
  std::string text;
  return format->format(static_cast<UDate>(instant.time_since_epoch().count()) * 1000, written)
      .toUTF8String(text);
}

std::string format_utc(Instant instant) {
  const std::time_t seconds = instant.time_since_epoch().count();
  std::tm fields{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&seconds, &fields));
  return text.data();
}

}  // namespace grader
