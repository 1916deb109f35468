#include "course/times.h"

#include <fmt/core.h>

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
std::map<std::size_t, Instant> read_times(const Assignment& assignment, const Directory& directory,
                                          Gradebook& book) {
  const std::string people = fmt::format("{} {}", kIdColumns, kNameColumns);
  const Sheet sheet(assignment.inputs.times, assignment.inputs.encoding, {people, kTimeColumns},
                    "the columns id and submitted");
  std::map<std::size_t, Instant> times;
  for (const Sheet::Row& row : sheet.rows()) {
    const RosterEntry person = person_in(sheet, row);
    const std::optional<Instant> time =
        person.ids.empty() ? std::nullopt : time_in(sheet, row, assignment.time_zone);
    if (!time) continue;
    const std::optional<std::size_t> student = directory.find(person.ids, person.name);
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
                  const Directory& directory, std::vector<HandIn>& hand_ins, Gradebook& book) {
  const BatchInputs& inputs = assignment.inputs;
  if (!assignment.deadline) {
    if (!inputs.times.empty()) throw InputError("submission times need an assignment file with a 'deadline'");
    return;
  }
  std::map<std::size_t, Instant> times;
  if (!inputs.times.empty()) times = read_times(assignment, directory, book);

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

Lateness judge_lateness(const Assignment& assignment, std::optional<Instant> extension,
                        const Attempt& attempt) {
  const LatePolicy& policy = assignment.late;
  const std::optional<Instant> due = extension ? extension : assignment.deadline;
  if (due && attempt.time) {
    const Milliseconds overdue = *attempt.time - *due;
    if (overdue <= policy.grace) return {false, 0};
    const std::int64_t periods =
        policy.period ? (overdue + *policy.period - Milliseconds(1)) / *policy.period : 1;
    return {true, std::min(policy.max_penalty, policy.penalty * static_cast<double>(periods))};
  }

  // A late mark says only that the common deadline was missed, not by how much.
  const bool marked = attempt.marked_late.value_or(false);
  const std::optional<bool> late =
      marked && (extension || policy.grace.count() > 0) ? std::nullopt : attempt.marked_late;
  if (policy.penalty == 0 || late == false) return {late, 0};
  const bool same_for_any_delay = !policy.period || policy.penalty >= policy.max_penalty;
  if (late && same_for_any_delay) return {late, std::min(policy.max_penalty, policy.penalty)};
  return {late, std::nullopt};
}

}  // namespace grader
