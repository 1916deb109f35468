#include "course/download/daemon_record.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "course/import/daemon_export.h"
#include "course/model/decision_change.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr int kRecordVersion = 1;

RecordedStudent recorded_student_in(const Json& json) {
  return {{.name = printable(text_at(json, "id")),
           .full_name = printable(text_at(json, "name")),
           .system_ids = json.at("system_ids"),
           .has_left = json.at("left")},
          printable(text_at(json, "team")),
          json.at("attempts"),
          {json.at("late_days").at(0), json.at("late_days").at(1)},
          json.at("decision"),
          json.at("from_files")};
}

}  // namespace

std::string record_text(const DaemonRecord& record) {
  Json students = Json::array();
  for (const auto& [member, team, attempts, late_days_left, decision, from_files] : record) {
    students.push_back({{"id", member.name},
                        {"name", member.full_name},
                        {"system_ids", member.system_ids},
                        {"left", member.has_left},
                        {"team", team},
                        {"attempts", attempts},
                        {"late_days", {late_days_left.least, late_days_left.most}},
                        {"decision", decision},
                        {"from_files", from_files}});
  }
  return json_text({{"version", kRecordVersion}, {"students", students}});
}

std::optional<DaemonRecord> record_in(const Download& download) {
  const auto entry =
      std::ranges::find_if(download, [](const DownloadEntry& each) { return is_exported_record(each.path); });
  if (entry == download.end()) return std::nullopt;
  try {
    const Json json = parse_json(read_text(entry->location, 64 * kMiB));
    if (json.at("version") > kRecordVersion) throw InputError("it is from a newer grader");
    DaemonRecord record;
    for (const Json& student : json.at("students")) record.push_back(recorded_student_in(student));
    return record;
  } catch (const std::exception& error) {
    throw InputError(entry->path + " cannot be read: " + excerpt(error.what(), 200) +
                     "; download the attempts again");
  }
}

void share_as_recorded(const DaemonRecord& record, std::vector<HandIn>& hand_ins) {
  std::map<std::string, Attempt> attempts;
  for (HandIn& hand_in : hand_ins) {
    for (Attempt& attempt : hand_in.attempts) attempts.emplace(attempt.label, attempt);
  }
  hand_ins.clear();
  for (const RecordedStudent& each : record) {
    const Member& member = each.member;
    HandIn& hand_in = hand_ins.emplace_back(
        HandIn{.student = {.id = member.name,
                           .name = member.full_name.empty() ? member.name : member.full_name,
                           .system_ids = member.system_ids,
                           .team = each.team},
               .ids = {member.name},
               .late_days_left = each.late_days_left});
    if (member.has_left) hand_in.student.notes.push_back({.text = "has left the course"});
    for (const std::int64_t id : each.attempts) {
      if (const auto attempt = attempts.find(std::to_string(id)); attempt != attempts.end())
        hand_in.attempts.push_back(attempt->second);
    }
  }
}

void decide_as_recorded(const DaemonRecord& record, std::vector<HandIn>& hand_ins) {
  std::map<std::string, const RecordedStudent*> by_name;
  for (const RecordedStudent& each : record) by_name[each.member.name] = &each;
  for (HandIn& hand_in : hand_ins) {
    const auto recorded = by_name.find(hand_in.ids.at(0));
    if (recorded == by_name.end()) continue;
    const Json edits = additions_since(recorded->second->from_files, hand_in.decision);
    hand_in.decision = recorded->second->decision;
    hand_in.decision.merge_patch(edits);
    // Marks that the teacher has written since are about the attempts as they are now.
    if (edits.contains("rubric")) hand_in.decision.erase("attempts");
  }
}

}  // namespace grader
