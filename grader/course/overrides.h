#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/gradebook.h"
#include "course/assignment.h"
#include "course/hand_ins.h"
#include "course/import/people_index.h"
#include "course/policy/policy.h"
#include "plugin/registry.h"

namespace grader {

struct PartOverride {
  /// What to judge instead: files of the student's own, or others.
  std::vector<StoredFile> files;
  /// The attempt that those files come from, if they are the student's own.
  std::optional<std::size_t> attempt;
  std::string language;
  std::string comment;
};

/// A teacher's decisions about one student.
struct Override {
  Exceptions exceptions;
  std::string comment;
  /// One for each problem.
  std::vector<PartOverride> parts;
};

/// One for each hand-in, mostly empty. A student whom the file introduces by name is added to
/// `hand_ins`. An empty path is a file without overrides. Throws InputError.
std::vector<Override> read_overrides(const Assignment& assignment, const Registry& registry,
                                     const PeopleIndex& people, std::vector<HandIn>& hand_ins);

/// The commented file that a first run leaves for the teacher.
std::string_view overrides_template();

}  // namespace grader
