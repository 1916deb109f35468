// Reads an assignment's YAML file.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "course/model/assignment.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

inline constexpr const char* kCourseName = "course.yaml";

/// Finds a problem by its id, or by a path that counts from `base`. Throws InputError.
using FindProblem = std::function<Descriptor(const std::string& name, const std::filesystem::path& base)>;

/// `name` is a problem, or an assignment's YAML file. Its defaults come from `course`, which is a
/// course.yaml, or else from the course in whose folder it lies. Throws InputError.
Assignment load_assignment(const std::string& name, const FindProblem& find, const Registry& registry,
                           const std::optional<Yaml>& course = {});

/// The keys that name files and say how to read them, of an assignment or a course. Throws InputError.
BatchInputs read_inputs(const Yaml& yaml);

}  // namespace grader
