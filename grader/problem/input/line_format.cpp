#include "problem/input/line_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"
#include "problem/input/decimal.h"
#include "problem/input/expression.h"

namespace grader {

namespace {

bool is_quoted(const std::string& word) {
  return word.starts_with('"') || word.starts_with('\'');
}

std::string take_quoted(Words& words, bool may_have_spaces = false) {
  const std::string& word = words.peek();
  const auto is_allowed = [&](unsigned char byte) {
    return byte > ' ' ? byte != 0x7f : may_have_spaces && (byte == ' ' || byte == '\t');
  };
  if (!is_quoted(word) || word.size() == 2 || !std::ranges::all_of(word, is_allowed) || !is_utf8(word))
    words.expected(may_have_spaces ? "text in quotes" : "text in quotes, without spaces");
  return words.take().substr(1, word.size() - 2);
}

/// "a-c_" adds a, b, c and _.
void add_letters(std::string_view text, Strings& letters) {
  const auto add = [&](const std::string& letter) {
    if (!contains(letters, letter)) letters.push_back(letter);
  };
  while (!text.empty()) {
    if (text.size() > 2 && text[1] == '-' && std::isalnum(static_cast<unsigned char>(text[0])) != 0 &&
        text[0] < text[2] && text[2] <= '~') {
      for (char letter = text[0]; letter <= text[2]; ++letter) add(std::string(1, letter));
      text.remove_prefix(3);
    } else {
      add(std::string(first_character(text)));
      text.remove_prefix(first_character(text).size());
    }
  }
}

Range parse_range(Words& words, const Scope& known) {
  const Expression low = Expression::parse(words, known);
  return {low, words.accept("..") ? Expression::parse(words, known) : low};
}

bool starts_real_range(const Words& words) {
  const std::size_t low = words.peek() == "-" ? 1 : 0;
  const std::size_t high = low + (words.peek(low + 2) == "-" ? 3 : 2);
  const auto has_point = [&](std::size_t at) {
    return is_digits(words.peek(at).substr(0, 1)) && contains(words.peek(at), ".");
  };
  return has_point(low) || (words.peek(low + 1) == ".." && has_point(high));
}

void parse_real_range(Words& words, Field& field) {
  const auto take_bound = [&] {
    const std::string sign = words.accept("-") ? "-" : "";
    return sign + words.take();
  };
  const std::string low = take_bound();
  const std::string high = words.accept("..") ? take_bound() : low;
  field.decimals = std::max(decimals_in(low), decimals_in(high));
  const auto bound = [&](const std::string& text) {
    const std::optional<std::int64_t> scaled = scaled_number(text, std::min(field.decimals, kMaxDecimals));
    if (!scaled) {
      throw InputError(fmt::format("expected a number of at most 18 digits, {} of them decimals, found '{}'",
                                   kMaxDecimals, excerpt(text)));
    }
    return Expression(*scaled);
  };
  field.values = {bound(low), bound(high)};
  field.padded = words.accept("padded");
}

void parse_cells(Words& words, const Scope& known, Field& field) {
  if (is_quoted(words.peek())) {
    while (is_quoted(words.peek())) add_letters(take_quoted(words, field.is_text), field.symbols);
  } else if (words.accept("one")) {
    words.require("of");
    do {
      field.symbols.push_back(take_quoted(words));
    } while (is_quoted(words.peek()));
  } else if (starts_real_range(words)) {
    return parse_real_range(words, field);
  } else {
    field.values = parse_range(words, known);
    if (words.accept("except")) field.except = Expression::parse(words, known);
    return;
  }
  field.values = {Expression(0), Expression(std::ssize(field.symbols) - 1)};
}

std::optional<Order> take_order(Words& words) {
  if (words.accept("sorted")) return Order::sorted;
  if (words.accept("descending")) return Order::descending;
  return words.accept("distinct") ? std::optional(Order::distinct) : std::nullopt;
}

Field parse_inline_repeat(Words& words, Scope known) {
  Field field = parse_repeat_count(words, known);
  field.is_inline = true;
  words.require("(");
  field.body = parse_fields(words, known);
  words.require(")");
  if (std::ranges::count(field.body, Field::Kind::grid, &Field::kind) > 0)
    throw InputError("a grid has its lines to itself");
  parse_round_orders(words, field);
  return field;
}

Field parse_field(Words& words, const Scope& known) {
  if (is_quoted(words.peek())) {
    const std::string word = take_quoted(words);
    return {.name = "'" + word + "'", .symbols = {word}};
  }
  if (words.accept("repeat")) return parse_inline_repeat(words, known);
  if (!is_name(words.peek())) words.expected("a name, as in 'n: 1..100'");
  Field field{.name = words.take()};
  if (known.contains(field.name)) throw InputError("the name '" + field.name + "' is used twice");
  words.require(":");
  const std::string shape = words.peek();
  field.is_text = !known.contains(shape) && words.accept("text");
  if (words.accept("grid")) {
    field.kind = Field::Kind::grid;
    field.rows.low = field.rows.high = Expression::parse(words, known);
    words.require("by");
    field.columns.low = field.columns.high = Expression::parse(words, known);
  } else if (field.is_text || words.accept("array") || words.accept("string")) {
    field.kind = Field::Kind::row;
    field.columns = parse_range(words, known);
  }
  if (field.kind != Field::Kind::single) words.require("of");
  field.joined = shape != "array" && is_quoted(words.peek());
  if ((shape == "string" || field.is_text) && !field.joined)
    words.expected("its letters in quotes, such as \"a-z\"");
  parse_cells(words, known, field);
  if (field.kind != Field::Kind::row) return field;
  while (const std::optional<Order> order = take_order(words)) field.orders.push_back({*order});
  if (!field.joined && words.accept("until")) field.sentinel = take_quoted(words);
  return field;
}

}  // namespace

InputFormat parse_fields(Words& words, Scope& known) {
  InputFormat fields;
  do {
    const Field& field = fields.emplace_back(parse_field(words, known));
    if (field.is_integer()) known[field.name] = 0;
    if (field.kind == Field::Kind::grid && (fields.size() > 1 || !words.peek().empty()))
      throw InputError("a grid has its lines to itself");
    if (field.is_text && !words.peek().empty()) throw InputError("a text is the last field of its line");
  } while (words.accept(","));
  return fields;
}

Field parse_repeat_count(Words& words, const Scope& known) {
  Field field{.kind = Field::Kind::repeat, .rows = parse_range(words, known)};
  if (words.accept("until")) field.sentinel = join(split_words(take_quoted(words, true)), " ");
  return field;
}

void parse_round_orders(Words& words, Field& block) {
  while (const std::optional<Order> order = take_order(words)) {
    words.accept("by");
    const auto field = std::ranges::find(block.body, words.peek(), &Field::name);
    if (field == block.body.end() || field->name.empty()) words.expected("the name of a repeated field");
    words.take();
    block.orders.push_back({*order, static_cast<std::size_t>(field - block.body.begin())});
  }
}

}  // namespace grader
