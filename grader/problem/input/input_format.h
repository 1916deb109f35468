#pragma once

// The description of a problem's input, as under `input` in problem.yaml (see docs/counterexamples.md):
//
//   n: 1..1000, m: 0..n*(n-1)/2
//   weights: array n of -10^9..10^9
//   repeat m:
//     u: 1..n, v: 1..n

#include <cstdint>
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

/// Rows and columns of cells, or else a block of lines that is repeated `rows` times.
struct Field {
  enum class Kind { single, row, grid, repeat };
  Kind kind = Kind::single;
  std::string name;
  Expression rows{1};
  Range columns{Expression(1), Expression(1)};
  /// Of each cell. With `symbols`, a cell is an index into those.
  Range values;
  Strings symbols;
  /// Whether a row's cells have no spaces between them.
  bool joined = false;
  bool sorted = false;
  bool distinct = false;
  bool ends_line = false;
  /// Of a repeated block: its first two integers are the ends of edges that connect their whole range.
  bool connected = false;
  std::vector<Field> body;

  /// Whether later fields can refer to it.
  bool is_integer() const { return kind == Kind::single && symbols.empty(); }
};

using InputFormat = std::vector<Field>;

/// Throws InputError, naming the line.
InputFormat parse_input_format(std::string_view text);

/// What one field holds in an input.
struct Value {
  std::int64_t columns = 0;
  /// Row by row.
  std::vector<std::int64_t> cells;
  /// Of a repeated block.
  std::vector<std::vector<Value>> rounds;
};

/// A value for each field.
using Record = std::vector<Value>;

/// Throws InputError, naming the line of the input and the field, unless the input fits the format.
Record read_input(const InputFormat& format, std::string_view text);
std::string write_input(const InputFormat& format, const Record& record);

}  // namespace grader
