// A change is a JSON merge patch of a written decision: it sets the keys that it has, and its nulls remove
// them.
#pragma once

#include <string>
#include <vector>

#include "core/strings.h"
#include "io/json.h"

namespace grader {

/// Adds a change to what staff have `stored`. Its nulls are kept, so that they also remove what the course's
/// files decide.
void add_change(Json& stored, const Json& change, const Json& from_files);

/// Whether a change touches only the rubric and comments.
bool is_only_marking(const Json& change);

/// A value that a change would overwrite, though its author has not seen it.
struct Clash {
  Strings path;
  Json saved;
  Json wanted;
};

/// `seen` is the decision as the change's author knew it, and `saved` is the decision as it is now.
std::vector<Clash> clashes_of(const Json& change, const Json& seen, const Json& saved);

/// The part of a change to one student's decision that reaches a teammate: the values that the two have in
/// common so far. An excuse is never shared.
Json part_for_teammate(const Json& change, const Json& own, const Json& teammates);

/// The change that sets those values of `now` that `before` does not have.
Json additions_since(const Json& before, const Json& now);

}  // namespace grader
