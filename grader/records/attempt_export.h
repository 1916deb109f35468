// An export is a zip of attempts, with their times and languages, that `batch` can grade.
#pragma once

#include <string>

#include "course/model/course.h"
#include "io/files.h"
#include "store/store.h"

namespace grader {

/// All the students' attempts, with the record by which `batch` gives the daemon's grades.
void export_assignment(Store& store, const Course& course, const Assignment& assignment,
                       const fs::path& file);

/// The attempts of everyone but staff at the open problems, or at the one that is named.
void export_practice(Store& store, const std::optional<std::string>& problem, const fs::path& file);

/// The attempts at problems that the course no longer has. False if there are no such problems.
bool export_removed_work(Store& store, const std::string& course, const fs::path& file);

}  // namespace grader
