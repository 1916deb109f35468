#include "problem/input/input_format.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace grader {
namespace {

constexpr std::size_t kMaxLines = 200;

bool is_quoted(const std::string& word) {
  return word.starts_with('"') || word.starts_with('\'');
}

std::string take_quoted(Words& words) {
  const std::string& word = words.peek();
  const auto is_visible = [](char letter) { return letter > ' ' && letter <= '~'; };
  if (!is_quoted(word) || word.size() == 2 || !std::ranges::all_of(word, is_visible))
    words.expected("ASCII text in quotes, without spaces");
  return words.take().substr(1, word.size() - 2);
}

/// "a-c_" gives a, b, c and _.
Strings letters_in(const std::string& text) {
  Strings letters;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    const bool is_span =
        i + 2 < text.size() && text[i + 1] == '-' && std::isalnum(first) != 0 && first < text[i + 2];
    if (is_span) i += 2;
    for (char letter = first; letter <= text[i]; ++letter) {
      if (!contains(letters, std::string(1, letter))) letters.emplace_back(1, letter);
    }
  }
  return letters;
}

Range parse_range(Words& words, const Scope& known) {
  const Expression low = Expression::parse(words, known);
  return {low, words.accept("..") ? Expression::parse(words, known) : low};
}

void parse_cells(Words& words, const Scope& known, Field& field) {
  if (is_quoted(words.peek())) {
    field.symbols = letters_in(take_quoted(words));
  } else if (words.accept("one")) {
    words.require("of");
    do {
      field.symbols.push_back(take_quoted(words));
    } while (is_quoted(words.peek()));
  } else {
    field.values = parse_range(words, known);
    return;
  }
  field.values = {Expression(0), Expression(std::ssize(field.symbols) - 1)};
}

Field parse_field(Words& words, const Scope& known) {
  if (!is_name(words.peek())) words.expected("a name, as in 'n: 1..100'");
  Field field{.name = words.take()};
  if (known.contains(field.name)) throw InputError("the name '" + field.name + "' is used twice");
  words.require(":");
  const std::string shape = words.peek();
  if (words.accept("grid")) {
    field.kind = Field::Kind::grid;
    field.rows = Expression::parse(words, known);
    words.require("by");
    field.columns.low = field.columns.high = Expression::parse(words, known);
  } else if (words.accept("array") || words.accept("string")) {
    field.kind = Field::Kind::row;
    field.columns = parse_range(words, known);
  }
  if (field.kind != Field::Kind::single) words.require("of");
  field.joined = shape != "array" && is_quoted(words.peek());
  if (shape == "string" && !field.joined) words.expected("its letters in quotes, such as \"a-z\"");
  parse_cells(words, known, field);
  while (field.kind == Field::Kind::row && (words.peek() == "sorted" || words.peek() == "distinct")) {
    (words.take() == "sorted" ? field.sorted : field.distinct) = true;
  }
  return field;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : lines_(split(text, '\n')) {}

  InputFormat parse() {
    if (lines_.size() > kMaxLines) throw InputError(fmt::format("more than {} lines", kMaxLines));
    try {
      InputFormat format = parse_block({}, -1);
      if (format.empty()) throw InputError("expected a line such as 'n: 1..100'");
      return format;
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("line {} of the description: {}", std::min(at_ + 1, lines_.size()), error.what()));
    }
  }

 private:
  /// The lines from here on that are indented by more than `outer`.
  InputFormat parse_block(Scope known, int outer) {
    InputFormat block;
    for (int own = -1; at_ < lines_.size();) {
      Words words(lines_[at_]);
      if (words.peek().empty()) {
        ++at_;
        continue;
      }
      const int indent = static_cast<int>(lines_[at_].find_first_not_of(" \t"));
      if (indent <= outer) break;
      if (own >= 0 && indent != own)
        throw InputError("only the lines after 'repeat' are indented, all alike");
      own = indent;
      if (words.accept("repeat")) {
        block.push_back(parse_repeat(words, known, indent));
      } else {
        parse_line(words, known, block);
      }
    }
    return block;
  }

  Field parse_repeat(Words& words, const Scope& known, int indent) {
    Field field{.kind = Field::Kind::repeat, .rows = Expression::parse(words, known)};
    field.connected = words.accept("connected");
    words.require(":");
    if (!words.peek().empty()) words.expected("the repeated lines below, indented");
    const std::size_t own_line = at_++;
    field.body = parse_block(known, indent);
    const bool has_ends = field.body.size() > 1 && field.body[0].is_integer() && field.body[1].is_integer() &&
                          !field.body[1].values.mentions(field.body[0].name);
    if (field.connected ? has_ends : !field.body.empty()) return field;
    at_ = own_line;
    throw InputError(field.body.empty() ? "indent the lines that are repeated"
                                        : "'connected' needs lines that start like 'u: 1..n, v: 1..n'");
  }

  void parse_line(Words& words, Scope& known, InputFormat& block) {
    const std::size_t first = block.size();
    do {
      const Field& field = block.emplace_back(parse_field(words, known));
      if (field.is_integer()) known[field.name] = 0;
      if (field.kind == Field::Kind::grid && (block.size() > first + 1 || !words.peek().empty()))
        throw InputError("a grid has its lines to itself");
    } while (words.accept(","));
    if (!words.peek().empty()) words.expected("a comma or the end of the line");
    block.back().ends_line = true;
    ++at_;
  }

  Strings lines_;
  std::size_t at_ = 0;
};

}  // namespace

InputFormat parse_input_format(std::string_view text) {
  return Parser(text).parse();
}

}  // namespace grader
