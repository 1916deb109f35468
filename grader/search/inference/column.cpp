#include "search/inference/column.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/strings.h"
#include "io/text.h"
#include "problem/input/decimal.h"
#include "problem/input/input_format.h"

namespace grader {

namespace {

constexpr std::size_t kMaxListedWords = 20;

bool is_number_word(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  const std::size_t point = word.find('.');
  return is_digits(word.substr(0, point)) &&
         (point == std::string_view::npos || is_digits(word.substr(point + 1)));
}

bool has_leading_zero(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return word.size() > 1 && word[0] == '0' && word[1] != '.';
}

/// "a-dx" for a, b, c, d and x.
std::string spans_of(const std::set<std::string>& letters, char first, char last) {
  std::string text;
  for (char from = first; from <= last; ++from) {
    char end = from;
    while (end <= last && letters.contains(std::string(1, end))) ++end;
    if (end - from > 2) text += {from, '-', static_cast<char>(end - 1)};
    for (char each = from; end - from <= 2 && each < end; ++each) text += each;
    from = end;
  }
  return text;
}

}  // namespace

std::string quoted_word(std::string_view word) {
  if ((contains(word, "\"") && contains(word, "'")) || printable(word) != word) return "";
  return fmt::format("{0}{1}{0}", contains(word, "\"") ? '\'' : '"', word);
}

std::string describe_letters(const std::vector<std::string_view>& texts) {
  std::set<std::string> letters;
  for (std::string_view text : texts) {
    for (; !text.empty(); text.remove_prefix(first_character(text).size()))
      letters.emplace(first_character(text));
  }
  // In a map, a dot is the plainest letter.
  std::string marks = letters.contains(".") ? "." : "";
  for (const std::string& letter : letters) {
    if (std::isalnum(static_cast<unsigned char>(letter[0])) == 0 && letter != "\"" && letter != ".")
      marks += letter;
  }
  const std::string plain =
      spans_of(letters, 'a', 'z') + spans_of(letters, 'A', 'Z') + spans_of(letters, '0', '9');
  const bool is_map = marks.starts_with('.') && letters.size() <= 5;
  Strings parts;
  for (const std::string& part : {is_map ? marks : plain, is_map ? plain : marks}) {
    if (!part.empty()) parts.push_back('"' + part + '"');
  }
  if (letters.contains("\"")) parts.emplace_back("'\"'");
  return parts.empty() ? "\"a\"" : join(parts, " ");
}

void Column::settle(const Vocabulary& names) {
  const auto numeric = std::ranges::count_if(cells_, is_number_word, &Cell::word);
  is_numeric_ = numeric == std::ssize(cells_);
  is_mixed_ = numeric > 0 && !is_numeric_;

  std::vector<std::int64_t> lengths(samples_.size());
  bool has_one_length_each = true;
  for (const Cell& cell : cells_) {
    const std::int64_t length = count_characters(cell.word);
    const std::int64_t before = std::exchange(lengths[cell.sample], length);
    has_one_length_each = has_one_length_each && (before == 0 || before == length);
    if (is_numeric_) decimals_ = std::max(decimals_, decimals_in(cell.word));
  }
  if (has_one_length_each) length_rule_ = rule_for_lengths(lengths, samples_, names);
  // Short numbers often have as many digits as some other number says.
  if (!length_rule_.empty() && (!is_numeric_ || std::ranges::max(lengths) > 3)) return;
  length_rule_.clear();

  for (const Cell& cell : cells_) {
    if (!is_numeric_ || decimals_ > kMaxDecimals || has_leading_zero(cell.word)) break;
    const std::optional<std::int64_t> number = scaled_number(cell.word, decimals_);
    if (!number || *number == INT64_MIN) break;
    numbers_.push_back(*number);
  }
  if (numbers_.size() == cells_.size()) {
    type_ = decimals_ == 0 ? Type::integer : Type::real;
    return;
  }
  numbers_.clear();
  for (const Cell& cell : cells_) {
    if (is_numeric_ || listed_words_.size() > kMaxListedWords || quoted_word(cell.word).empty()) return;
    if (!contains(listed_words_, cell.word)) listed_words_.emplace_back(cell.word);
  }
  if (3 * listed_words_.size() <= 2 * cells_.size()) type_ = Type::listed_word;
}

Column::Comparison Column::compare_with(std::size_t integer) const {
  Comparison found;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const std::int64_t other = samples_[cells_[i].sample].integers[integer];
    ++(numbers_[i] == other ? found.equal : numbers_[i] < other ? found.less : found.greater);
    found.least = std::min(found.least, other);
    found.most = std::max(found.most, other);
  }
  return found;
}

std::string Column::describe_integers(const Vocabulary& names, bool follows_integer) const {
  const auto [least, most] = std::ranges::minmax(numbers_);
  std::string low = std::to_string(least);
  std::string high = std::to_string(most);
  // So few values keep most rules by chance.
  if (cells_.size() < 3) return least == most ? low : low + ".." + high;

  std::optional<std::size_t> bound;
  std::size_t most_equal = 0;
  for (std::size_t i = 0; i < names.integers.size(); ++i) {
    const Comparison other = compare_with(i);
    const std::int64_t lowest = least_length(other.least, other.most);
    if (other.greater > 0 || most < lowest || (bound && other.equal <= most_equal)) continue;
    bound = i;
    most_equal = other.equal;
    const std::string limit = names.integers[i] + (other.equal == 0 ? "-1" : "");
    high = other.equal > 1 || most + (other.equal == 0 ? 1 : 0) == other.most
               ? limit
               : fmt::format("min({}, {})", most, limit);
    low = least >= lowest && lowest < other.least ? fmt::format("min({}, {})", least, limit)
                                                  : std::to_string(least);
  }
  std::string exception;
  if (follows_integer && bound != names.integers.size() - 1) {
    const Comparison other = compare_with(names.integers.size() - 1);
    const std::string& name = names.integers.back();
    const bool may_meet = least <= other.most && other.least <= most;
    if (may_meet && other.less == 0) {
      low = fmt::format("max({}, {}{})", low, name, other.equal == 0 ? "+1" : "");
    } else if (may_meet && other.equal == 0) {
      exception = " except " + name;
    }
  }
  return (low == high ? low : low + ".." + high) + exception;
}

std::string Column::describe(const Vocabulary& names, bool follows_integer) const {
  if (cells_.empty()) return "0";
  if (type_ == Type::integer) return describe_integers(names, follows_integer);
  if (type_ == Type::real) {
    const auto [least, most] = std::ranges::minmax(numbers_);
    const bool is_padded =
        std::ranges::all_of(cells_, [&](const Cell& cell) { return decimals_in(cell.word) == decimals_; });
    return fmt::format("{}..{}{}", decimal_text(least, decimals_, true), decimal_text(most, decimals_, true),
                       is_padded ? " padded" : "");
  }
  if (type_ == Type::listed_word) {
    std::string text = "one of";
    for (const std::string& word : listed_words_) text += " " + quoted_word(word);
    return text;
  }
  std::vector<std::string_view> words;
  std::vector<std::int64_t> lengths;
  for (const Cell& cell : cells_) lengths.push_back(count_characters(words.emplace_back(cell.word)));
  return fmt::format("string {} of {}", length_rule_.empty() ? range_of_lengths(lengths) : length_rule_,
                     describe_letters(words));
}

Strings Column::orders() const {
  bool has_pair = false;
  bool rises = false;
  bool falls = false;
  bool repeats = false;
  std::set<std::string> seen;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const bool goes_on = i > 0 && cells_[i - 1].list == cells_[i].list;
    if (!goes_on) seen.clear();
    repeats =
        repeats ||
        !seen.insert(numbers_.empty() ? std::string(cells_[i].word) : std::to_string(numbers_[i])).second;
    has_pair = has_pair || goes_on;
    if (!goes_on || numbers_.empty()) continue;
    rises = rises || numbers_[i - 1] < numbers_[i];
    falls = falls || numbers_[i - 1] > numbers_[i];
  }
  Strings orders;
  if (rises != falls) orders.emplace_back(rises ? "sorted" : "descending");
  if (has_pair && !repeats) orders.emplace_back("distinct");
  return orders;
}

}  // namespace grader
