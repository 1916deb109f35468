// The task of functions and classes. calls_key.cpp reads it from a problem.yaml, and calls.cpp runs it.
#pragma once

#include "build/recipe.h"
#include "core/problem.h"
#include "problem/calls/interface.h"
#include "problem/format.h"

namespace grader {

/// The name of the task type, and of the languages' harness.
inline constexpr const char* kCalls = "calls";

DescriptorKey interface_key();

/// See TaskType::build.
void build_with_driver(const TaskSettings& task, Recipe& recipe);

Interface interface_of(const TaskSettings& task);

}  // namespace grader
