#include "problem/input/input_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.h"
#include "problem/input/line_format.h"

namespace grader {
namespace {

constexpr std::size_t kMaxLines = 200;

bool accept_phrase(Words& words, std::string_view phrase) {
  const Strings wanted = split_words(phrase);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (words.peek(i) != wanted[i]) return false;
  }
  return words.peek(wanted.size()).empty();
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
  InputFormat parse_block(Scope known, int outer, bool is_choice = false) {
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
        throw InputError("only the lines after 'repeat' and 'either' are indented, all alike");
      own = indent;
      if (!block.empty() && block.back().kind == Field::Kind::ending)
        throw InputError("nothing follows the line about the final newline");
      if (is_choice) {
        block.push_back(parse_alternative(words, known, indent));
      } else if (words.peek() == "repeat" && heads_a_block(words)) {
        block.push_back(parse_repeat(words, known, indent));
      } else if (accept_phrase(words, "either :")) {
        block.push_back(parse_choice(known, indent));
      } else if (accept_phrase(words, "empty line")) {
        block.push_back({.kind = Field::Kind::row, .columns = {}, .ends_line = true});
        ++at_;
      } else if (outer < 0 && !block.empty() &&
                 (accept_phrase(words, "no final newline") ||
                  accept_phrase(words, "optional final newline"))) {
        block.push_back({.kind = Field::Kind::ending,
                         .values = {Expression(words.peek() == "no" ? 1 : 0), Expression(1)}});
        ++at_;
      } else {
        std::ranges::move(parse_line(words, known), std::back_inserter(block));
      }
    }
    return block;
  }

  /// A repeat within a line has its body in brackets, so its first colon is not its last word.
  static bool heads_a_block(const Words& words) {
    std::size_t colon = 0;
    while (!words.peek(colon).empty() && words.peek(colon) != ":") ++colon;
    return colon < 2 || (words.peek(colon - 2) != "(" && words.peek(colon - 2) != ",");
  }

  Field parse_repeat(Words& words, const Scope& known, int indent) {
    words.require("repeat");
    Field field = parse_repeat_count(words, known);
    field.connected = words.accept("connected");
    const std::size_t own_line = at_++;
    field.body = parse_block(known, indent);
    const std::size_t next_line = std::exchange(at_, own_line);
    parse_round_orders(words, field);
    words.require(":");
    if (!words.peek().empty()) words.expected("the repeated lines below, indented");
    if (field.body.empty()) throw InputError("indent the lines that are repeated");
    const bool has_ends = field.body.size() > 1 && field.body[0].is_integer() && field.body[1].is_integer() &&
                          !field.body[1].values.mentions(field.body[0].name);
    if (field.connected && !has_ends)
      throw InputError("'connected' needs lines that start like 'u: 1..n, v: 1..n'");
    at_ = next_line;
    return field;
  }

  Field parse_choice(const Scope& known, int indent) {
    const std::size_t own_line = at_++;
    Field field{.kind = Field::Kind::choice, .name = "the command", .body = parse_block(known, indent, true)};
    for (const Field& alternative : field.body) field.symbols.push_back(alternative.body[0].symbols[0]);
    field.values = {Expression(0), Expression(std::ssize(field.symbols) - 1)};
    if (!field.body.empty() &&
        std::set(field.symbols.begin(), field.symbols.end()).size() == field.body.size())
      return field;
    at_ = own_line;
    throw InputError("indent the lines to choose from, and start each with another word");
  }

  /// Its line, and any that are indented under it.
  Field parse_alternative(Words& words, Scope known, int indent) {
    if (words.peek().find_first_of("\"'") != 0) words.expected("a command in quotes, as in \"add\", x: 1..9");
    Field alternative{.kind = Field::Kind::repeat, .body = parse_line(words, known)};
    std::ranges::move(parse_block(known, indent), std::back_inserter(alternative.body));
    return alternative;
  }

  InputFormat parse_line(Words& words, Scope& known) {
    InputFormat fields = parse_fields(words, known);
    if (!words.peek().empty()) words.expected("a comma or the end of the line");
    fields.back().ends_line = true;
    ++at_;
    return fields;
  }

  Strings lines_;
  std::size_t at_ = 0;
};

}  // namespace

std::string_view first_character(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xc0) == 0x80) ++length;
  return text.substr(0, length);
}

InputFormat parse_input_format(std::string_view text) {
  return Parser(text).parse();
}

}  // namespace grader
