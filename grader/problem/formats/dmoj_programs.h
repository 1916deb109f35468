// The programs that a DMOJ problem names. These throw InputError.
#pragma once

#include "core/submission.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

/// A file of the problem's folder.
fs::path dmoj_file(const Yaml& name, const fs::path& folder);

/// `files` is a name or a list, and `language` one of DMOJ's keys, or absent.
Submission read_dmoj_program(const Yaml& files, const Yaml& language, const fs::path& folder,
                             const Registry& registry);

/// Reads `checker`, `interactive`, `unbuffered` and `signature_grader`. Returns whether the checker is a
/// module in Python, which needs each test's points, position and batch as its arguments.
bool read_dmoj_judging(const Yaml& yaml, const Registry& registry, Descriptor& problem);

}  // namespace grader
