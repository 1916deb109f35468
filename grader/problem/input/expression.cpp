#include "problem/input/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <limits>
#include <optional>

#include "core/error.h"
#include "io/text.h"

namespace grader {
namespace {

/// This also bounds how deeply an expression can nest.
constexpr std::size_t kMaxWords = 200;

bool is_word_part(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t word_length(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') {
    const std::size_t end = rest.find(rest[0], 1);
    if (end == std::string_view::npos) throw InputError("a quote is not closed");
    return end + 1;
  }
  if (rest.starts_with("..")) return 2;
  const std::size_t length = std::ranges::find_if_not(rest, is_word_part) - rest.begin();
  const bool has_decimals = is_digits(rest.substr(0, length)) && rest.substr(length, 1) == "." &&
                            is_digits(rest.substr(length + 1, 1));
  if (has_decimals) return std::min(rest.find_first_not_of("0123456789", length + 1), rest.size());
  return std::max<std::size_t>(1, length);
}

std::int64_t saturated(__int128 value) {
  using Bounds = std::numeric_limits<std::int64_t>;
  return static_cast<std::int64_t>(std::clamp<__int128>(value, Bounds::min(), Bounds::max()));
}

/// "1000", "1_000" or "2e5".
std::optional<Expression> number_in(const std::string& word) {
  const Strings parts = split(replace_all(lower(word), "_", ""), 'e');
  std::array<std::int64_t, 2> numbers{};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const char* end = parts[i].data() + parts[i].size();
    if (i == 2) return std::nullopt;
    const auto [stop, error] = std::from_chars(parts[i].data(), end, numbers[i]);
    if (error != std::errc() || stop != end || numbers[1] > 18) return std::nullopt;
  }
  while (numbers[1]-- > 0) numbers[0] = saturated(static_cast<__int128>(numbers[0]) * 10);
  return Expression(numbers[0]);
}

}  // namespace

Words::Words(std::string_view line) {
  for (line = trim(line); !line.empty() && line[0] != '#'; line = trim(line)) {
    if (words_.size() == kMaxWords) throw InputError(fmt::format("more than {} words and signs", kMaxWords));
    line.remove_prefix(words_.emplace_back(line.substr(0, word_length(line))).size());
  }
  words_.emplace_back();
}

const std::string& Words::peek(std::size_t ahead) const {
  return words_[std::min(at_ + ahead, words_.size() - 1)];
}

std::string Words::take() {
  return peek().empty() ? "" : words_[at_++];
}

bool Words::accept(std::string_view word) {
  return peek() == word && !take().empty();
}

void Words::require(std::string_view word) {
  if (!accept(word)) expected(fmt::format("'{}'", word));
}

void Words::expected(const std::string& what) const {
  throw InputError(fmt::format("expected {}, found {}", what,
                               peek().empty() ? "the end of the line" : "'" + excerpt(peek()) + "'"));
}

bool is_name(const std::string& word) {
  return !word.empty() && is_word_part(word[0]) && std::isdigit(static_cast<unsigned char>(word[0])) == 0;
}

Expression::Expression(char operation, Expression left, Expression right) : operation_(operation) {
  operands_.push_back(std::move(left));
  operands_.push_back(std::move(right));
}

Expression Expression::parse(Words& words, const Scope& known, std::size_t level) {
  constexpr std::array<std::string_view, 3> kLevels{"+-", "*/", "^"};
  if (level == kLevels.size()) return parse_operand(words, known);
  // A sign binds less tightly than a power: -10^9 is negative.
  if (level == 2 && words.accept("-")) return {'-', Expression(), parse(words, known, level)};
  Expression left = parse(words, known, level + 1);
  while (words.peek().size() == 1 && contains(kLevels.at(level), words.peek())) {
    const char operation = words.take()[0];
    left = Expression(operation, std::move(left), parse(words, known, level + 1));
  }
  return left;
}

Expression Expression::parse_operand(Words& words, const Scope& known) {
  const std::string word = words.peek();
  Expression result;
  if (known.contains(word)) {
    result.name_ = words.take();
  } else if (words.accept("min") || words.accept("max")) {
    words.require("(");
    Expression left = parse(words, known);
    words.require(",");
    result = Expression(word == "min" ? '<' : '>', std::move(left), parse(words, known));
    words.require(")");
  } else if (words.accept("(")) {
    result = parse(words, known);
    words.require(")");
  } else if (std::optional<Expression> number = word.empty() ? std::nullopt : number_in(word)) {
    words.take();
    result = std::move(*number);
  } else {
    words.expected("a number, or the name of an earlier integer");
  }
  return result;
}

std::int64_t Expression::value(const Scope& scope) const {
  if (operands_.empty()) return name_.empty() ? constant_ : scope.at(name_);
  const __int128 left = operands_[0].value(scope);
  const __int128 right = operands_[1].value(scope);
  switch (operation_) {
    case '+':
      return saturated(left + right);
    case '-':
      return saturated(left - right);
    case '*':
      return saturated(left * right);
    case '/':
      return right == 0 ? 0 : saturated(left / right);
    case '^': {
      std::int64_t power = 1;
      for (int i = 0; i < std::min<__int128>(right, 64); ++i) power = saturated(power * left);
      return power;
    }
    default:
      return saturated(operation_ == '<' ? std::min(left, right) : std::max(left, right));
  }
}

bool Expression::mentions(const std::string& name) const {
  return name_ == name ||
         std::ranges::any_of(operands_, [&](const Expression& each) { return each.mentions(name); });
}

}  // namespace grader
