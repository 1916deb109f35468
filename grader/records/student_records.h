// A student's record is their work in one assignment as the store has it, with the standing that follows. No
// grade is stored.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/member.h"
#include "course/grading/standing.h"
#include "course/model/course.h"
#include "store/database.h"
#include "store/submissions.h"
#include "store/teams.h"

namespace grader {

struct StudentRecord {
  Member student;
  /// Their own and their teams', in the order of `standing.attempts`.
  std::vector<StoredAttempt> attempts;
  /// That of their latest attempt. Without an attempt, the one that they are in now.
  Team team;
  /// As it is written. The standing's may have a later deadline, which a teammate was given.
  Json decision;
  Standing standing;

  bool has_waiting_attempt() const;
};

struct RecordFilter {
  /// Unset: all students.
  std::optional<Strings> names;
  /// Whether staff count as students.
  bool with_staff = false;
  /// The results of these assignments are taken as unknown, so that nothing that follows from them gives them
  /// away.
  Strings withheld;
  /// Whether marks that are not released are left out.
  bool is_for_students = false;
};

using TakeRecords = std::function<void(const Assignment&, const std::vector<StudentRecord>&)>;

/// Calls `take` for each assignment, in the order in which late days go to them. The records are in the order
/// of the names.
void for_each_assignment(Reader& store, const Course& course, const RecordFilter& filter,
                         const TakeRecords& take);

std::vector<StudentRecord> records_in(Reader& store, const Course& course, const Assignment& assignment,
                                      const RecordFilter& filter = {});

}  // namespace grader
