#include "records/student_records.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "course/model/decision_json.h"
#include "records/served_course.h"
#include "store/marking.h"
#include "store/members.h"

namespace grader {

namespace {

/// Reads one assignment after another into the same records, which carry the late days along.
class RecordReader {
 public:
  RecordReader(Reader& store, const Course& course, const RecordFilter& filter)
      : store_(store), course_(course), filter_(filter) {
    for (Member& member : list_members(store, course.id, filter.names)) {
      if (member.role != Role::student && !filter.with_staff) continue;
      by_id_[member.user_id] = by_name_[member.name] = records_.size();
      records_.push_back({.student = std::move(member),
                          .standing = {.late_days_left = {course.late_days, course.late_days}}});
    }
  }

  std::vector<StudentRecord>& read(const Assignment& assignment) {
    const std::map<std::int64_t, Team> teams = teams_in(store_, course_.id, assignment.id, filter_.names);
    std::optional<Strings> involved = filter_.names;
    for (auto team = teams.begin(); involved && team != teams.end(); ++team)
      involved = concatenated(*involved, team->second.members);
    const Decisions stored = stored_decisions(store_, course_.id, assignment.id, involved);

    // Time that one member was given is the whole team's.
    std::map<std::int64_t, std::optional<Instant>> extensions;
    for (const auto& [id, team] : teams) {
      for (const std::string& member : team.members)
        extensions[id] = std::max(
            extensions[id], read_decision(decision_for(member, assignment, stored), assignment).extension);
    }
    std::vector<std::vector<OwnAttempt>> attempts = attempts_by_owner(assignment, teams, involved);
    for (std::size_t i = 0; i < records_.size(); ++i) {
      StudentRecord& record = records_[i];
      const std::string& name = record.student.name;
      record.decision = decision_for(name, assignment, stored);
      Decision decision = read_decision(record.decision, assignment);
      for (const auto& [problem, attempt] : attempts[i]) {
        if (attempt.team != 0) decision.extension = std::max(decision.extension, extensions[attempt.team]);
      }
      if (attempts[i].empty()) {
        record.team = {assignment.teams.team_of(name), assignment.teams.teammates_of(name)};
      } else {
        const std::int64_t team = attempts[i].back().stored.team;
        record.team = team == 0 ? Team{"", {name}} : teams.at(team);
      }
      set_standing(record, assignment, attempts[i], std::move(decision));
    }
    return records_;
  }

 private:
  struct OwnAttempt {
    std::size_t problem = 0;
    StoredAttempt stored;
  };

  /// For each record, oldest first.
  std::vector<std::vector<OwnAttempt>> attempts_by_owner(const Assignment& assignment,
                                                         const std::map<std::int64_t, Team>& teams,
                                                         const std::optional<Strings>& senders) const {
    std::vector<std::vector<OwnAttempt>> attempts(records_.size());
    for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem) {
      for (const StoredAttempt& attempt :
           attempts_at(store_, assignment.problems[problem].stored_id, senders)) {
        const auto give_to = [&](const auto& index, const auto& owner) {
          if (const auto found = index.find(owner); found != index.end())
            attempts[found->second].push_back({problem, attempt});
        };
        if (attempt.team == 0) give_to(by_id_, attempt.user);
        if (!teams.contains(attempt.team)) continue;
        for (const std::string& member : teams.at(attempt.team).members) give_to(by_name_, member);
      }
    }
    for (std::vector<OwnAttempt>& own : attempts)
      std::ranges::sort(own, {},
                        [](const OwnAttempt& each) { return std::pair(each.stored.time, each.stored.id); });
    return attempts;
  }

  void set_standing(StudentRecord& record, const Assignment& assignment,
                    const std::vector<OwnAttempt>& attempts, Decision decision) const {
    if (filter_.is_for_students && !assignment.marking.is_released) decision = decision.without_marks();
    const bool is_withheld = contains(filter_.withheld, assignment.id);
    record.attempts.clear();
    std::vector<JudgedAttempt> judged;
    judged.reserve(attempts.size());
    for (const auto& [problem, stored] : attempts) {
      record.attempts.push_back(stored);
      judged.push_back({.problem = problem, .time = stored.time, .id = stored.id});
      if (stored.verdict && !is_withheld)
        judged.back().share =
            share_of(stored.score, std::max(stored.max_score, assignment.problems[problem].reported_points),
                     *stored.verdict);
    }
    record.standing =
        standing_in(assignment, std::move(judged), std::move(decision), record.standing.late_days_after());
  }

  Reader& store_;
  const Course& course_;
  const RecordFilter& filter_;
  std::vector<StudentRecord> records_;
  std::unordered_map<std::int64_t, std::size_t> by_id_;
  std::unordered_map<std::string, std::size_t> by_name_;
};

}  // namespace

bool StudentRecord::has_waiting_attempt() const {
  return std::ranges::any_of(attempts, [](const StoredAttempt& attempt) { return !attempt.verdict; });
}

void for_each_assignment(Reader& store, const Course& course, const RecordFilter& filter,
                         const TakeRecords& take) {
  RecordReader reader(store, course, filter);
  for (const Assignment* each : course.by_deadline()) take(*each, reader.read(*each));
}

std::vector<StudentRecord> records_in(Reader& store, const Course& course, const Assignment& assignment,
                                      const RecordFilter& filter) {
  RecordReader reader(store, course, filter);
  for (const Assignment* each : course.by_deadline()) {
    if (each == &assignment) break;
    if (course.late_days > 0 && each->takes_late_days()) reader.read(*each);
  }
  return std::move(reader.read(assignment));
}

}  // namespace grader
