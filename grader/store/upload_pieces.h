// A large upload comes in pieces, which may reach different daemons.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "store/store.h"

namespace grader {

/// Number 0 starts a new upload.
void add_piece(Store& store, std::int64_t user, std::int64_t number, std::string_view bytes);
/// Passes them on in order, and removes them.
void take_pieces(Store& store, std::int64_t user, const std::function<void(const std::string&)>& take);

}  // namespace grader
