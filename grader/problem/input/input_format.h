#pragma once

// The description of a problem's input, as under `input` in problem.yaml (see docs/counterexamples.md):
//
//   n: 1..1000, m: 0..n*(n-1)/2
//   weights: array n of -10^9..10^9
//   repeat m:
//     u: 1..n, v: 1..n

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "problem/input/expression.h"

namespace grader {

struct Range {
  Expression low;
  Expression high;

  bool mentions(const std::string& name) const { return low.mentions(name) || high.mentions(name); }
};

enum class Order { sorted, descending, distinct };

/// An order that the cells of a row keep, or one field over the rounds of a repeated block.
struct OrderRule {
  Order order = Order::sorted;
  /// Index into the block's body.
  std::size_t field = 0;
};

/// Rows and columns of cells, or else a block of other fields.
struct Field {
  enum class Kind {
    single,
    row,
    grid,
    /// Its body, `rows` times.
    repeat,
    /// One of the blocks in its body, each of which starts with a word of its own. Its cell says which.
    choice,
    /// Its cell is 1 where the input lacks its last newline.
    ending,
  };
  Kind kind = Kind::single;
  std::string name;
  Range rows{Expression(1), Expression(1)};
  Range columns{Expression(1), Expression(1)};
  /// Of each cell. With `symbols`, a cell is an index into those. With `decimals`, see decimal.h.
  Range values;
  std::optional<Expression> except;
  Strings symbols;
  int decimals = 0;
  /// Whether every number has all its decimals.
  bool padded = false;
  /// Whether a row's cells have no spaces between them.
  bool joined = false;
  /// Whether it takes the rest of its line, spaces included.
  bool is_text = false;
  std::vector<OrderRule> orders;
  bool ends_line = false;
  /// Of a row or a repeated block: the word or the line that follows its last item.
  std::string sentinel;
  /// Of a repeated block: whether its rounds are on one line.
  bool is_inline = false;
  /// Of a repeated block: its first two integers are the ends of edges that connect their whole range.
  bool connected = false;
  std::vector<Field> body;

  /// Whether later fields can refer to it.
  bool is_integer() const { return kind == Kind::single && symbols.empty() && decimals == 0; }
};

using InputFormat = std::vector<Field>;

/// Throws InputError, naming the line.
InputFormat parse_input_format(std::string_view text);

/// What one field holds in an input.
struct Value {
  std::int64_t columns = 0;
  /// Row by row.
  std::vector<std::int64_t> cells;
  /// Of a repeated block; a choice has one.
  std::vector<std::vector<Value>> rounds;
};

/// A value for each field.
using Record = std::vector<Value>;

/// What the rounds of that value follow.
inline const InputFormat& body_of(const Field& field, const Value& value) {
  return field.kind == Field::Kind::choice ? field.body.at(value.cells.at(0)).body : field.body;
}

/// The first character of a text that is not empty, with all its bytes.
std::string_view first_character(std::string_view text);

/// Throws InputError, naming the line of the input and the field, unless the input fits the format.
Record read_input(const InputFormat& format, std::string_view text);
std::string write_input(const InputFormat& format, const Record& record);

}  // namespace grader
