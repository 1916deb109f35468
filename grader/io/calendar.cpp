#include "io/calendar.h"

#include <fmt/core.h>
#include <unicode/smpdtfmt.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <vector>

#include "core/error.h"
#include "io/text.h"
#include "io/time_zone.h"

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
  // ICU carries zone rules of its own, which age with the library, so it only reads the fields.
  format->setTimeZone(*icu::TimeZone::getGMT());
  return format;
}

/// Only orders that cannot be mistaken: the year comes first, or the month is a word.
std::vector<Spelling> make_spellings() {
  std::vector<Spelling> spellings;
  for (const std::string date : {"y-M-d ", "y-M-d'T'", "y/M/d ", "y.M.d ", "y.M.d. ", "EEEE, d MMMM y, ",
                                 "EEEE, MMMM d, y, ", "d MMMM y ", "d MMMM y, ", "MMMM d, y ", "MMMM d, y, ",
                                 "d-MMM-y ", "d MMMM, y ", "EEEE, MMMM d, y "}) {
    for (const std::string time : {"H:mm", "H:mm:ss", "h:mm a", "h:mm:ss a", "h a"}) {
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

/// The three numbers of a date that does not begin with its year; empty for any other text.
Strings numbers_of_date(const std::string& text) {
  const std::string date = text.substr(0, text.find_first_of(" ,"));
  Strings numbers = split(replace_all(replace_all(date, ".", "/"), "-", "/"), '/');
  const bool fits = numbers.size() == 3 && std::ranges::all_of(numbers, is_digits) &&
                    numbers[0].size() <= 2 && numbers[1].size() <= 2;
  return fits ? numbers : Strings();
}

std::string with_year_first(const std::string& text, DateOrder order) {
  const Strings numbers = numbers_of_date(text);
  if (numbers.empty()) return text;
  if (order == DateOrder::unknown)
    order = std::stoi(numbers[0]) == std::stoi(numbers[1]) ? DateOrder::day_first : order_among({text});
  const bool is_month_first = order == DateOrder::month_first;
  // 25/03/26 could also begin with its year.
  if (order == DateOrder::unknown || (numbers[2].size() != 4 && !is_month_first)) return text;
  return fmt::format("{}{}-{}-{} {}", numbers[2].size() == 2 ? "20" : "", numbers[2],
                     numbers[is_month_first ? 0 : 1], numbers[is_month_first ? 1 : 0],
                     trim(text.substr(std::min(text.find(' '), text.size()))));
}

/// Without what ICU's patterns lack: fractions of a second, odd spaces and filler words.
std::string simplified(std::string text) {
  for (const auto& [from, to] :
       {std::pair{"\u202f", " "}, {"\u00a0", " "}, {" at ", " "}, {"a.m.", "AM"}, {"p.m.", "PM"}})
    text = replace_all(text, from, to);
  if (const std::size_t dot = text.find('.', text.find(':'));
      dot != std::string::npos && matches_any({"*:??:??"}, text.substr(0, dot)))
    text.erase(dot, text.find_first_not_of("0123456789", dot + 1) - dot);
  return join(split_words(text), " ");
}

/// The fields as seconds since 1970, and whether the text had an offset that they are corrected by.
std::optional<std::pair<std::chrono::seconds, bool>> read_fields(const std::string& text) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  static std::vector<Spelling> spellings = make_spellings();
  const UnicodeString written = UnicodeString::fromUTF8(text);
  for (auto spelling = spellings.begin(); spelling != spellings.end() && has_clear_year(text); ++spelling) {
    icu::ParsePosition position;
    const std::chrono::seconds fields(
        static_cast<std::int64_t>(spelling->format->parse(written, position) / 1000));
    if (position.getIndex() != written.length() || fields.count() < 0) continue;
    std::iter_swap(spelling, spellings.begin());  // the next row is spelled the same way
    return std::pair(fields, spellings[0].has_offset);
  }
  return std::nullopt;
}

Instant read_instant(const std::string& text, const std::string& zone, DateOrder order, bool later) {
  const std::string plain = with_year_first(simplified(text), order);
  const std::string last_word = plain.substr(plain.rfind(' ') + 1);
  const bool has_offset = parse_offset(last_word).has_value();
  const bool has_abbreviation = !has_offset && matches_any({"[a-z]*[a-z]t"}, last_word);
  const auto fields = read_fields(has_offset || has_abbreviation ? plain.substr(0, plain.rfind(' ')) : plain);
  if (!fields) {
    throw InputError(
        fmt::format("'{}' needs a date in an order that cannot be mistaken, and a time of day; write it like "
                    "2026-03-02 23:59",
                    excerpt(text)));
  }
  if (fields->second) return Instant(fields->first);
  if (zone.empty() && !has_offset)
    throw InputError(fmt::format(
        "'{}' has no time zone; set 'timezone' in the assignment, or add an offset such as +09:00",
        excerpt(text)));
  for (const bool is_later : {later, !later}) {
    const Instant instant = instant_at(LocalTime(fields->first), has_offset ? last_word : zone, is_later);
    if (!has_abbreviation || abbreviation_at(instant, zone) == last_word) return instant;
  }
  throw InputError(fmt::format(
      "'{}': {} is not the time in {} then, and can mean several zones; write an offset such as +09:00",
      excerpt(text), excerpt(last_word), zone));
}

}  // namespace

DateOrder order_among(const Strings& texts) {
  std::array<bool, 2> has_day_at{};
  for (const std::string& text : texts) {
    const Strings numbers = numbers_of_date(text);
    for (std::size_t i = 0; i < has_day_at.size() && !numbers.empty(); ++i)
      has_day_at.at(i) |= std::stoi(numbers[i]) > 12;
  }
  if (has_day_at[0] == has_day_at[1]) return DateOrder::unknown;
  return has_day_at[0] ? DateOrder::day_first : DateOrder::month_first;
}

Instant parse_instant(const std::string& text, const std::string& zone, DateOrder order) {
  return read_instant(text, zone, order, false);
}

Instant parse_deadline(const std::string& text, const std::string& zone) {
  const bool has_seconds = matches_any({"*:[0-9][0-9]:[0-9][0-9]*"}, text);
  const bool is_only_a_day = !contains(text, ":") && !matches_any({"*[ap]m", "*[ap].m."}, text);
  return read_instant(is_only_a_day ? text + " 23:59" : text, zone, DateOrder::unknown, true) +
         std::chrono::seconds(has_seconds ? 0 : 59);
}

std::string format_instant(Instant instant, const std::string& zone) {
  const Instant on_the_clock(local_time_at(instant, zone).time_since_epoch());
  const std::int64_t minutes = (on_the_clock - instant).count() / 60;
  return fmt::format("{} {}{:02}:{:02}", replace_all(format_utc(on_the_clock).substr(0, 19), "T", " "),
                     minutes < 0 ? '-' : '+', std::abs(minutes) / 60, std::abs(minutes) % 60);
}

std::string format_utc(Instant instant) {
  const std::time_t seconds = instant.time_since_epoch().count();
  std::tm fields{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&seconds, &fields));
  return text.data();
}

}  // namespace grader
