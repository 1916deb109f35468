// A daemon's export of an assignment has a record beside the attempts. It says what the files cannot: whose
// each attempt is, what staff decided, and how many late days each student had left. With it, `batch` gives
// the daemon's grades.
#pragma once

#include <cstdint>
#include <vector>

#include "core/member.h"
#include "course/download/hand_ins.h"
#include "course/model/assignment.h"
#include "io/json.h"
#include "plugin/importer.h"

namespace grader {

struct RecordedStudent {
  Member member;
  std::string team;
  /// The ids of their attempts, their team's among them.
  std::vector<std::int64_t> attempts;
  LateDays late_days_left;
  /// What the daemon graded them by, and the part of it that the course's files had decided.
  Json decision;
  Json from_files;
};

using DaemonRecord = std::vector<RecordedStudent>;

std::string record_text(const DaemonRecord& record);

/// Nothing if the download has none. Throws InputError if it is damaged or from a newer grader.
std::optional<DaemonRecord> record_in(const Download& download);

/// Turns hand-ins that go by who sent each attempt into one for each student of the record, with the attempts
/// that are theirs.
void share_as_recorded(const DaemonRecord& record, std::vector<HandIn>& hand_ins);

/// Gives the hand-ins the daemon's decisions. What the teacher's files have changed since the export wins
/// over them.
void decide_as_recorded(const DaemonRecord& record, std::vector<HandIn>& hand_ins);

}  // namespace grader
