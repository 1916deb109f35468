#pragma once

#include <string>
#include <vector>

#include "core/member.h"
#include "core/problem.h"
#include "core/strings.h"
#include "course/course.h"
#include "course/course_folder.h"
#include "io/json.h"
#include "judge/judge.h"
#include "store/store.h"

namespace grader {

/// A course with its problems prepared, so that it no longer needs its folder.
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

/// Throws InputError for a problem that cannot be judged as it is.
CourseBundle bundle_course(const CourseFolder& folder, const JudgeTools& tools);

/// Makes it the served version. `folder` is empty for a course that was pushed.
void publish_bundle(Store& store, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author);

}  // namespace grader
