#include "course/files/rewriting.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "io/calendar.h"
#include "io/json.h"
#include "io/text.h"
#include "io/yaml.h"

namespace grader {

namespace {

/// The lines of a key at the top level, with its value's, as a range of bytes. It is empty, at the end, for
/// an absent key.
std::pair<std::size_t, std::size_t> span_of_key(const std::string& yaml, const std::string& key) {
  std::size_t start = yaml.size();
  std::size_t end = yaml.size();
  for (std::size_t at = 0; const std::string& line : split(yaml, '\n')) {
    const std::size_t next = std::min(at + line.size() + 1, yaml.size());
    const bool is_remark = trim(line).empty() || trim(line).starts_with('#');
    if (start == yaml.size()) {
      if (!is_remark && line[0] != ' ' &&
          replace_all(replace_all(std::string(trim(line.substr(0, line.find(':')))), "\"", ""), "'", "") ==
              key) {
        start = at;
        end = next;
      }
    } else if (!is_remark) {
      if (!contains(" -]}", line.substr(0, 1))) break;
      end = next;
    }
    at = next;
  }
  return {start, end};
}

std::string shifted_date(const std::string& text, int days, const std::string& zone) {
  // A day without a time must stay one, since it means its start for some keys and its end for others.
  const std::string local = format_instant(parse_deadline(text, zone), zone);
  const std::string day =
      format_utc(parse_instant(local.substr(0, 10) + " 12:00", "UTC") + std::chrono::days(days))
          .substr(0, 10);
  const auto colons = std::ranges::count(text, ':');
  return day + (colons == 0 ? "" : local.substr(10, colons == 1 || local.substr(17, 2) == "59" ? 6 : 9));
}

}  // namespace

std::string with_key(const std::string& yaml, const std::string& key, const std::string& value) {
  std::string text = yaml.empty() || yaml.ends_with('\n') ? yaml : yaml + "\n";
  const auto [start, end] = span_of_key(text, key);
  return text.replace(start, end - start, value.empty() ? "" : key + ": " + value + "\n");
}

std::string with_teacher(const std::string& yaml, const std::string& name) {
  const Yaml staff = Yaml::parse(yaml, "course.yaml")["staff"];
  if (contains(staff["teachers"].texts(), name)) return yaml;
  Strings assistants = staff["assistants"].texts();
  std::erase(assistants, name);
  return with_key(
      yaml, "staff",
      fmt::format("{{teachers: {}, assistants: {}}}",
                  Json(concatenated(staff["teachers"].texts(), {name})).dump(), Json(assistants).dump()));
}

std::string with_dates_shifted(const std::string& yaml, int days, const std::string& course_zone) {
  const Yaml top = Yaml::parse(yaml, "an assignment");
  const std::string zone = top["timezone"].text_or(course_zone);
  std::string text = yaml;
  const auto shift = [&](const std::string& top_key, const std::string& key, const Yaml& date) {
    if (days == 0 || !date || lower(date.text()) == "after_close") return;
    const std::size_t at = text.find(date.text(), text.find(key, span_of_key(text, top_key).first));
    if (at == std::string::npos)
      date.fail("this date cannot be moved; write it on one line, as in 2027-03-02 18:00");
    text.replace(at, date.text().size(), shifted_date(date.text(), days, zone));
  };
  for (const char* key : {"opens", "deadline", "closes", "release_tests", "regrades_until"})
    shift(key, key, top[key]);
  if (top["scoreboard"].is_mapping()) {
    for (const char* key : {"freeze", "thaw"}) shift("scoreboard", key, top["scoreboard"][key]);
  }
  return text;
}

std::string without_students(const std::string& yaml, Strings& files) {
  const Yaml top = Yaml::parse(yaml, "a course's file");
  std::string text = yaml;
  for (const char* key : {"roster", "teams", "times", "worksheet", "overrides"}) {
    if (top[key]) files.push_back(top[key].text());
    text = with_key(text, key, "");
  }
  for (const char* key : {"extensions", "extra_time", "added", "dropped", "markers"})
    text = with_key(text, key, "");
  // Marks that waited for their release in one term do so in the next.
  return top["release_marks"] ? with_key(text, "release_marks", "false") : text;
}

}  // namespace grader
