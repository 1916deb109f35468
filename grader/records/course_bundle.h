// A bundle is a course with its problems prepared, so that it no longer needs its folder.
#pragma once

#include <string>
#include <vector>

#include "core/member.h"
#include "core/problem.h"
#include "core/strings.h"
#include "course/files/course_folder.h"
#include "course/model/course.h"
#include "io/json.h"
#include "judge/judge.h"
#include "problem/catalog.h"

namespace grader {

struct CourseBundle {
  struct BundledProblem {
    /// See problem_listing.h.
    Json page;
    Problem snapshot;
  };

  Course course;
  std::vector<Member> members;
  Strings warnings;
  /// Of each assignment in turn.
  std::vector<BundledProblem> problems;
};

/// Throws InputError for a problem that cannot be judged as it is, and for an exam's that `catalog` has open
/// for practice.
CourseBundle bundle_course(const CourseFolder& folder, const Catalog& catalog, const JudgeTools& tools);

Json members_json(const std::vector<Member>& members);
std::vector<Member> members_from_json(const Json& json);

/// As text, for a bundle whose snapshots are in the store. Read back, each snapshot has only its version.
std::string stored_form_of(const CourseBundle& bundle);
CourseBundle bundle_from_stored_form(const std::string& text);

}  // namespace grader
