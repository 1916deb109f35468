#include "course/times.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

#include "core/error.h"
#include "io/calendar.h"

namespace grader {
namespace {

constexpr std::string_view kTimeColumns =
    "lastmodifiedsubmission submittedat submitted submissiontime submissiontimestamp datesubmitted timestamp "
    "time 제출시각 제출시간 제출일시";

/// Nothing if the row has no time.
std::optional<Instant> time_in(const Sheet& sheet, const Sheet::Row& row, const std::string& zone) {
  std::string text = sheet.value(row, kTimeColumns);
  if (text.empty() || text == "-") return std::nullopt;
  // A date and a time in two columns.
  if (const std::string date = sheet.value(row, "date"); !date.empty() && !contains(text, date))
    text = date + " " + text;
  try {
    return parse_instant(text, zone);
  } catch (const InputError& error) {
    sheet.fail(row, error.what());
  }
}

/// By hand-in. Of several rows for one student the latest counts, as a later upload does.
std::map<std::size_t, Instant> read_times(const Assignment& assignment, const PeopleIndex& people,
                                          Gradebook& book) {
  const std::string who = fmt::format("{} {}", kIdColumns, kNameColumns);
  const Sheet sheet(assignment.inputs.times, assignment.inputs.encoding, {who, kTimeColumns},
                    "the columns id and submitted");
  std::map<std::size_t, Instant> times;
  for (const Sheet::Row& row : sheet.rows()) {
    const RosterEntry person = person_in(sheet, row);
    const std::optional<Instant> time =
        person.ids.empty() ? std::nullopt : time_in(sheet, row, assignment.time_zone);
    if (!time) continue;
    const std::optional<std::size_t> student = people.find(person.ids, person.name);
    if (!student) {
      book.notes.push_back(
          {.text = fmt::format("a time is recorded for '{}', who is not in the download", person.ids[0])});
      continue;
    }
    if (times.contains(*student))
      book.notes.push_back(
          {.text = fmt::format("several times are recorded for '{}'; the latest counts", person.ids[0])});
    times[*student] = std::max(times[*student], *time);
  }
  return times;
}

}  // namespace

void assign_times(const Assignment& assignment, const std::optional<Sheet>& worksheet,
                  const PeopleIndex& people, std::vector<HandIn>& hand_ins, Gradebook& book) {
  const BatchInputs& inputs = assignment.inputs;
  if (!assignment.policy.deadline) {
    if (!inputs.times.empty()) throw InputError("submission times need an assignment file with a 'deadline'");
    return;
  }
  std::map<std::size_t, Instant> times;
  if (!inputs.times.empty()) times = read_times(assignment, people, book);

  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    std::vector<Attempt>& attempts = hand_ins[i].attempts;
    for (Attempt& attempt : attempts) {
      const std::string& recorded = attempt.files.at(0).claim.time;
      if (!recorded.empty()) attempt.time = parse_instant(recorded, assignment.time_zone);
    }
    if (attempts.empty()) continue;
    if (times.contains(i)) {
      attempts.back().time = times[i];
    } else if (const std::size_t row = hand_ins[i].student.worksheet_row; row > 0) {
      if (const auto time = time_in(*worksheet, worksheet->rows()[row - 1], assignment.time_zone))
        attempts.back().time = time;
    }
  }
}

}  // namespace grader
