#include "diagnosis/output_difference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>

#include "core/grade.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "problem/input/decimal.h"

namespace grader {

namespace {

std::string_view without_last_newlines(std::string_view text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

/// A text's numbers, and the rest of it with a mark in place of each.
struct NumbersAndWords {
  Strings numbers;
  std::string words;

  explicit NumbersAndWords(std::string_view text) {
    const auto has_digit = [&](std::size_t at) { return at < text.size() && is_digits(text.substr(at, 1)); };
    for (std::size_t at = 0; at < text.size();) {
      std::size_t end = at + (text[at] == '-' ? 1 : 0);
      if (!has_digit(end)) {
        words += text[at++];
        continue;
      }
      while (has_digit(end) || (text.substr(end, 1) == "." && has_digit(end + 1))) ++end;
      numbers.emplace_back(text.substr(at, end - at));
      words += '0';
      at = end;
    }
  }
};

bool differ_by_rounding(const std::string& expected, const std::string& actual) {
  if (expected == actual) return true;
  const auto [fewer, more] = std::minmax({decimals_in(expected), decimals_in(actual)});
  const std::optional<double> first = parse_number(expected);
  const std::optional<double> second = parse_number(actual);
  if (more == 0 || !first || !second) return false;
  // One in the last place, with some room for the error of computing that.
  const double distance = std::abs(*first - *second) * std::pow(10, fewer);
  return fewer == more ? distance < 1.001 : distance < 0.999;
}

std::string with_visible_blanks(const std::string& line) {
  constexpr std::size_t kMaxShownBytes = 200;
  const std::string shown =
      printable(line.substr(0, kMaxShownBytes)) + (line.size() > kMaxShownBytes ? "..." : "");
  return line.empty() ? "(nothing)"
                      : replace_all(replace_all(replace_all(shown, " ", "·"), "\t", "→"), "\n", "↵");
}

/// Each with its newline.
Strings whole_lines(const std::string& text) {
  Strings lines;
  for (std::size_t at = 0; at < text.size(); at += lines.back().size())
    lines.push_back(text.substr(at, std::min(text.find('\n', at), text.size()) + 1 - at));
  return lines;
}

}  // namespace

std::string without_blanks(std::string_view text) {
  return join(split_words(text), "");
}

Difference difference_between(const std::string& expected, const std::string& actual) {
  if (expected == actual) return Difference::substance;
  if (without_last_newlines(expected) == without_last_newlines(actual)) return Difference::final_newline;
  if (trim(actual).empty() != trim(expected).empty()) return Difference::substance;
  if (without_blanks(expected) == without_blanks(actual)) return Difference::spacing;
  if (case_folded(printable(without_blanks(expected))) == case_folded(printable(without_blanks(actual))))
    return Difference::letter_case;
  const NumbersAndWords wanted(expected);
  const NumbersAndWords printed(actual);
  return without_blanks(wanted.words) == without_blanks(printed.words) &&
                 std::ranges::equal(wanted.numbers, printed.numbers, differ_by_rounding)
             ? Difference::rounding
             : Difference::substance;
}

Diagnosis diagnose_difference(Difference difference, const std::string& expected, const std::string& actual) {
  switch (difference) {
    case Difference::final_newline:
      return {"final_newline", actual.size() < expected.size()
                                   ? "only the last newline differs: the output must end with one more"
                                   : "only the last newline differs: the output ends with one too many"};
    case Difference::spacing:
      return {"spacing",
              "only the spacing differs: a space or a line break is missing, extra or in another place"};
    case Difference::letter_case:
      return {"letter_case",
              "only the letter case differs: capital and small letters must be as in the expected output"};
    default:
      return {
          "rounding",
          "only the rounding differs: a number has other decimals than expected, or is rounded another way"};
  }
}

std::string visible_diff(const std::string& expected, const std::string& actual) {
  constexpr int kMaxPairs = 3;
  Strings wanted = whole_lines(expected);
  Strings printed = whole_lines(actual);
  wanted.resize(std::max(wanted.size(), printed.size()));
  printed.resize(wanted.size());
  // Most checkers pass over blanks at a line's end, so lines that differ in more come first.
  for (const bool ends_count : {false, true}) {
    std::string diff;
    int pairs = 0;
    for (std::size_t i = 0; i < wanted.size() && pairs < kMaxPairs; ++i) {
      if (ends_count ? wanted[i] == printed[i] : split_words(wanted[i]) == split_words(printed[i])) continue;
      const std::string label = fmt::format("line {}", i + 1);
      diff += fmt::format("{} expected: {}\n{:{}} printed:  {}\n", label, with_visible_blanks(wanted[i]), "",
                          label.size(), with_visible_blanks(printed[i]));
      ++pairs;
    }
    if (!diff.empty()) return diff;
  }
  return "";
}

}  // namespace grader
