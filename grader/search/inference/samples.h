// What the steps of inferring an input description share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"

namespace grader {

struct InputLine {
  std::string_view text;
  Strings words;
};

/// What is left to describe of one test, or of one round of a repeated block in it.
struct InputSample {
  std::span<const InputLine> lines;
  /// Its value of each of Vocabulary::integers.
  std::vector<std::int64_t> integers;
  /// Rounds of one block share it.
  std::size_t owner = 0;
};
using InputSamples = std::vector<InputSample>;

/// The names of a description so far.
struct Vocabulary {
  /// Those that the next field may refer to.
  Strings integers;
  Strings taken;

  std::string new_integer_name();
  /// `stem`, with a number if it is taken.
  std::string new_name(const std::string& stem);
};

/// A part of a description.
struct Guess {
  std::string text;
  /// How much it leaves unexplained. Of several guesses that fit, the cheapest wins.
  int cost = 0;
  /// For the repeat around it: " sorted by a".
  std::string round_orders;
};

/// A length that is never less in the tests may still go down to kLoweredLength, since otherwise no input
/// would be small enough to show.
inline constexpr std::int64_t kLongestKeptMinimum = 12;
inline constexpr std::int64_t kLoweredLength = 3;

inline std::int64_t least_length(std::int64_t least_seen, std::int64_t most_seen) {
  return least_seen > kLongestKeptMinimum && least_seen < most_seen ? kLoweredLength : least_seen;
}

/// An earlier integer that gives a length: "n-1".
struct LengthRule {
  std::size_t integer = 0;
  std::int64_t factor = 1;
  std::int64_t offset = 0;

  __int128 value(const InputSample& sample) const {
    return __int128{factor} * sample.integers[integer] + offset;
  }
  std::string text(const Vocabulary& names) const;
};

/// Those that could be more than chance, the likeliest first.
std::vector<LengthRule> length_rules(const InputSamples& samples);

/// The rule that gives each sample its length, as text; empty if there is none.
std::string rule_for_lengths(const std::vector<std::int64_t>& lengths, const InputSamples& samples,
                             const Vocabulary& names);

/// "2..9", for lengths that nothing explains.
std::string range_of_lengths(const std::vector<std::int64_t>& lengths);

}  // namespace grader
