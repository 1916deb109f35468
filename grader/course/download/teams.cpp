

#include "course/download/teams.h"

#include <algorithm>
#include <optional>
#include <set>

#include "core/error.h"
#include "course/model/decision_json.h"
#include "course/roster/people_index.h"
#include "io/checksum.h"
#include "io/files.h"

namespace grader {

namespace {

/// Equal for the same files, whoever uploaded them.
std::string content_of(const Attempt& attempt) {
  Strings hashes;
  for (const HandedFile& file : attempt.files) {
    if (file.entry->kind == DownloadEntry::Kind::text)
      hashes.push_back(checksum_of(read_or_empty(file.entry->location)));
  }
  std::ranges::sort(hashes);
  return join(hashes, " ");
}

/// Of each attempt. Empty if the last has nothing to grade.
Strings history_of(const HandIn& hand_in) {
  Strings history;
  std::ranges::transform(hand_in.attempts, std::back_inserter(history), content_of);
  return history.empty() || history.back().empty() ? Strings() : history;
}

void share_within(const std::vector<HandIn*>& team) {
  std::set<Strings> histories;
  std::set<std::string> last_versions;
  std::vector<Attempt> all;
  const HandIn* uploader = nullptr;
  for (const HandIn* member : team) {
    const Strings history = history_of(*member);
    if (history.empty()) continue;
    histories.insert(history);
    last_versions.insert(history.back());
    all.insert(all.end(), member->attempts.begin(), member->attempts.end());
    if (uploader == nullptr) uploader = member;
  }
  if (uploader == nullptr) return;
  const bool has_times =
      std::ranges::all_of(all, [](const Attempt& attempt) { return attempt.time.has_value(); });
  std::ranges::stable_sort(all, {}, &Attempt::time);
  for (HandIn* member : team) {
    if (histories.size() > 1 && has_times) {
      member->attempts = all;
    } else if (last_versions.size() > 1) {
      member->obstacle = Note{Note::Level::blocking,
                              "members of the team handed in different work, and nothing says which is later",
                              kSettleByOverride};
    } else if (history_of(*member).empty()) {
      member->attempts = uploader->attempts;
    }
  }
}

/// Work that bears only a name, which members of two teams share, would leave one team with a wrong zero.
void require_namesakes_told_apart(const std::vector<RosterEntry>& members, const PeopleIndex& people) {
  std::set<std::optional<std::size_t>> found_by_id;
  for (const RosterEntry& member : members) found_by_id.insert(people.by_any_id(member.ids));
  for (const RosterEntry& member : members) {
    const std::optional<std::size_t> by_name = people.by_name(member.name);
    if (member.works_in_team && member.has_namesake && by_name && !found_by_id.contains(by_name))
      throw InputError("several members of teams are called " + member.name +
                       ", and the download has none of their ids; list them by the ids that it uses");
  }
}

}  // namespace

Teams::Teams(const std::vector<RosterEntry>& people) {
  std::ranges::copy_if(people, std::back_inserter(members_),
                       [](const RosterEntry& person) { return !team_key(person.team).empty(); });
}

void Teams::set_aside_work(const Importer& importer, std::vector<HandIn>& hand_ins) {
  std::set<std::string> names;
  for (const RosterEntry& member : members_) names.insert(team_key(member.team));
  // A name that is also a student's is theirs.
  for (const RosterEntry& member : members_) {
    names.erase(team_key(member.name));
    for (const std::string& id : importer.id_system.empty() ? member.ids : Strings())
      names.erase(team_key(id));
  }
  std::erase_if(hand_ins, [&](const HandIn& hand_in) {
    const std::string name = team_key(hand_in.student.name);
    if (names.contains(name)) work_[name].push_back(hand_in);
    return names.contains(name);
  });
}

void Teams::assign_members(const Importer& importer, std::vector<HandIn>& hand_ins, Gradebook& book) const {
  PeopleIndex people;
  for (std::size_t i = 0; i < hand_ins.size(); ++i) people.add(i, hand_ins[i].ids, hand_ins[i].student.name);
  require_namesakes_told_apart(members_, people);
  for (const RosterEntry& member : members_) {
    if (!member.works_in_team && work_.empty()) continue;
    std::optional<std::size_t> index = people.find(member.ids, member.distinct_name());
    if (!index) {
      people.add(*(index = hand_ins.size()), member.ids, member.name);
      hand_ins.push_back({.student = {.id = member.ids[0],
                                      .name = member.name.empty() ? member.ids[0] : member.name,
                                      .system_ids = member.system_ids},
                          .ids = member.ids});
    }
    hand_ins[*index].student.team = member.team;
  }
  std::set<std::string> shared;
  for (HandIn& hand_in : hand_ins) {
    Student& student = hand_in.student;
    const auto work = work_.find(team_key(student.team));
    if (work == work_.end()) continue;
    shared.insert(work->first);
    if (!hand_in.attempts.empty() || work->second.size() > 1)
      hand_in.obstacle =
          Note{Note::Level::blocking, "there is more than one hand-in for the team", kSettleByOverride};
    for (const HandIn& each : work->second) {
      hand_in.attempts.insert(hand_in.attempts.end(), each.attempts.begin(), each.attempts.end());
      hand_in.sign_of_work = each.sign_of_work;
    }
    // Feedback goes back under the member's own number.
    if (student.system_ids.contains(importer.id_system)) {
      student.download_id = student.system_ids[importer.id_system];
      student.download_name = student.name;
    }
  }
  for (const auto& [name, work] : work_) {
    if (!shared.contains(name))
      book.notes.push_back({Note::Level::blocking,
                            "the work of " + work[0].student.name + " reached no student",
                            "check the teams"});
  }
}

void share_within_teams(std::vector<HandIn>& hand_ins) {
  std::map<std::string, std::vector<HandIn*>> teams;
  for (HandIn& hand_in : hand_ins) {
    if (!hand_in.student.team.empty()) teams[team_key(hand_in.student.team)].push_back(&hand_in);
  }
  for (const auto& [name, members] : teams) {
    // They have it already if all have the team's own upload.
    const auto last_file = [](const HandIn* member) {
      return member->attempts.empty() ? nullptr : member->attempts.back().files.at(0).entry;
    };
    if (std::ranges::count(members, last_file(members[0]), last_file) < std::ssize(members))
      share_within(members);
  }
}

void share_time_within_teams(const Assignment& assignment, std::vector<HandIn>& hand_ins) {
  std::map<std::string, std::optional<Instant>> deadlines;
  for (const HandIn& each : hand_ins) {
    if (each.student.team.empty()) continue;
    std::optional<Instant>& latest = deadlines[team_key(each.student.team)];
    latest = std::max(latest, read_decision(each.decision, assignment).extension);
  }
  for (HandIn& each : hand_ins) {
    if (const std::optional<Instant> latest = deadlines[team_key(each.student.team)])
      set_deadline(each.decision, *latest);
  }
}

}  // namespace grader
