#pragma once

#include <functional>
#include <vector>

#include "core/gradebook.h"
#include "core/submission.h"
#include "plugin/registry.h"

namespace grader {

/// Compares the programs that count for one problem, and adds the closest pairs to the book. `starter` is
/// code that was handed out.
void add_similar_pairs(Gradebook& book, std::size_t problem, const std::vector<SourceFile>& starter,
                       const Registry& registry,
                       const std::function<std::vector<SourceFile>(std::size_t student)>& sources_of);

}  // namespace grader
