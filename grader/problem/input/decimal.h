// Real numbers in inputs are kept as whole multiples of their last decimal place, so that they stay exact.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

inline constexpr int kMaxDecimals = 12;

/// Ten to that power.
std::int64_t unit_of(int decimals);

/// How many digits follow its point.
int decimals_in(std::string_view word);

/// 150 for "1.5" with two decimals. Nothing unless it is a number with at most that many, which fits.
std::optional<std::int64_t> scaled_number(std::string_view word, int decimals);

/// The reverse. Zeros at the end are left out, unless it is `padded`.
std::string decimal_text(std::int64_t scaled, int decimals, bool padded);

}  // namespace grader
