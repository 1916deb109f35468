#pragma once

// Making and mending inputs that follow an input format.

#include <cstdint>
#include <string>

#include "problem/input/input_format.h"
#include "search/random.h"

namespace grader {

/// Its lengths are about `size` at most, where the format allows. Empty if it would have millions of cells.
Record random_record(const InputFormat& format, Random& random, std::int64_t size);

/// Every value is its simplest, and every length `extra` more than its least, where the format allows.
Record simplest_record(const InputFormat& format, std::int64_t extra);

/// Changes a few cells at random.
void vary(const InputFormat& format, Record& record, Random& random);

/// Gives every field the shape and the range that the fields before it ask for, changing little.
void repair(const InputFormat& format, Record& record);

std::int64_t cells_in(const Record& record);

/// Whether any field's number of rows, columns or rounds depends on that integer.
bool sets_a_length(const InputFormat& format, const std::string& name);
/// Whether any field's range does.
bool sets_a_bound(const InputFormat& format, const std::string& name);

}  // namespace grader
