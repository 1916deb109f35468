// A course as a daemon keeps it: all that it needs to take and mark work, without the folder.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"
#include "course/policy/policy.h"
#include "course/policy/schedule.h"
#include "io/json.h"

namespace grader {

struct CourseProblem {
  std::string id;
  std::string title;
  /// Earlier ids. Work that was handed in under one counts for it.
  Strings aliases;
  /// Empty allows all.
  Strings languages;
  std::vector<SourceFile> starter;
};

/// Its maps go by the names of users.
struct CourseAssignment {
  std::string id;
  std::string title;
  std::string canvas_column;
  std::optional<double> canvas_maximum;
  std::vector<CourseProblem> problems;
  Policy policy;
  Schedule schedule;
  std::map<std::string, std::string> teams;
  /// What the course's files decide about each student. See decision.h.
  std::map<std::string, Json> decisions;
  /// Moodle's grading worksheet, if it has one, and each student's row.
  Table worksheet;
  std::map<std::string, std::size_t> worksheet_rows;

  /// Nothing if it has none of that id.
  std::optional<std::size_t> index_of(const std::string& problem) const;
  /// Empty for someone who works alone.
  std::string team_of(const std::string& user) const { return teams.contains(user) ? teams.at(user) : ""; }
  /// With that user among them.
  Strings teammates_of(const std::string& user) const;
};

struct Course {
  std::string id;
  std::string title;
  /// Each student's, for the term.
  std::int64_t late_days = 0;
  std::vector<CourseAssignment> assignments;

  /// Null if there is none.
  const CourseAssignment* find(const std::string& assignment) const;
};

/// Throws InputError unless it can stand in a URL and a file's name. `what` is for the message.
void require_plain_id(const std::string& id, const std::string& what);

}  // namespace grader
