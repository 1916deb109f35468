#include "search/inference/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"

namespace grader {

std::string Vocabulary::new_integer_name() {
  for (const char letter : std::string_view("nmkabcdefghpqrstuvw")) {
    if (!contains(taken, std::string(1, letter))) return taken.emplace_back(1, letter);
  }
  return new_name("number");
}

std::string Vocabulary::new_name(const std::string& stem) {
  std::string name = stem;
  for (int number = 2; contains(taken, name); ++number) name = stem + std::to_string(number);
  return taken.emplace_back(name);
}

std::string LengthRule::text(const Vocabulary& names) const {
  return fmt::format("{}{}{}", factor == 1 ? "" : "2*", names.integers[integer],
                     offset == 0 ? "" : fmt::format("{:+}", offset));
}

std::vector<LengthRule> length_rules(const InputSamples& samples) {
  std::vector<LengthRule> rules;
  for (const auto& [factor, offset] : {std::pair{1, 0}, {1, -1}, {1, 1}, {2, 0}}) {
    for (std::size_t i = samples.front().integers.size(); i-- > 0;) {
      std::set<std::int64_t> values;
      for (auto sample = samples.begin(); sample != samples.end() && values.size() < 3; ++sample)
        values.insert(sample->integers[i]);
      const bool is_plain = factor == 1 && offset == 0;
      if (values.size() > 1 || (is_plain && *values.begin() > 1)) rules.push_back({i, factor, offset});
    }
  }
  return rules;
}

std::string rule_for_lengths(const std::vector<std::int64_t>& lengths, const InputSamples& samples,
                             const Vocabulary& names) {
  for (const LengthRule& rule : length_rules(samples)) {
    if (std::ranges::equal(samples, lengths, {},
                           [&](const InputSample& sample) { return rule.value(sample); }))
      return rule.text(names);
  }
  return "";
}

std::string range_of_lengths(const std::vector<std::int64_t>& lengths) {
  const auto [least, most] = std::ranges::minmax(lengths);
  return least == most ? std::to_string(most) : fmt::format("{}..{}", least_length(least, most), most);
}

}  // namespace grader
