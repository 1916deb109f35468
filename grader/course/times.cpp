#include "course/times.h"

#include <fmt/core.h>

#include "io/calendar.h"

namespace grader {
namespace {

constexpr std::string_view kTimeColumns =
    "lastmodifiedsubmission submittedat submitted submissiontime submissiontimestamp datesubmitted timestamp "
    "time 제출시각 제출시간 제출일시";

/// By hand-in. A later row for the same student counts, as a later upload does.
std::map<std::size_t, Instant> times_in(const Sheet& sheet, const Assignment& assignment,
                                        const Directory& directory, Gradebook& book) {
  std::map<std::size_t, Instant> times;
  for (const Sheet::Row& row : sheet.rows()) {
    const RosterEntry person = person_in(sheet, row);
    std::string text = sheet.value(row, kTimeColumns);
    if (person.ids.empty() || text.empty() || text == "-") continue;
    // A date and a time in two columns.
    if (const std::string date = sheet.value(row, "date"); !date.empty() && !contains(text, date))
      text = date + " " + text;
    const std::optional<std::size_t> student = directory.find(person.ids, person.name);
    if (!student) {
      book.notes.push_back({.text = fmt::format("a time is recorded for {} {}, who is not in the download",
                                                person.ids[0], person.name)});
      continue;
    }
    try {
      times[*student] = std::max(times[*student], parse_instant(text, assignment.time_zone));
    } catch (const InputError& error) {
      sheet.fail(row, error.what());
    }
  }
  return times;
}

}  // namespace

Sheet read_worksheet(const std::filesystem::path& file, const std::string& encoding) {
  return {file,
          encoding,
          {"identifier", "grade"},
          "Identifier and Grade; download Moodle's grading worksheet with its language set to English"};
}

void assign_times(const Assignment& assignment, const std::optional<Sheet>& worksheet,
                  const Directory& directory, std::vector<HandIn>& hand_ins, Gradebook& book) {
  const BatchInputs& inputs = assignment.inputs;
  if (!assignment.deadline) {
    if (!inputs.times.empty()) throw InputError("submission times need an assignment file with a 'deadline'");
    return;
  }
  std::map<std::size_t, Instant> times;
  if (!inputs.times.empty()) {
    const std::string people = fmt::format("{} {}", kIdColumns, kNameColumns);
    times =
        times_in(Sheet(inputs.times, inputs.encoding, {people, kTimeColumns}, "the columns id and submitted"),
                 assignment, directory, book);
  }
  if (worksheet) times.merge(times_in(*worksheet, assignment, directory, book));

  for (std::size_t i = 0; i < hand_ins.size(); ++i) {
    std::vector<Attempt>& attempts = hand_ins[i].attempts;
    for (Attempt& attempt : attempts) {
      const std::string& recorded = attempt.files.at(0).claim.time;
      if (!recorded.empty()) attempt.time = parse_instant(recorded, assignment.time_zone);
    }
    if (times.contains(i) && !attempts.empty()) attempts.back().time = times[i];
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
