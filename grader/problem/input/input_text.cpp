// Reading and writing inputs by their format. Line breaks matter; the number of spaces does not.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"
#include "problem/input/decimal.h"
#include "problem/input/expression.h"
#include "problem/input/input_format.h"

namespace grader {
namespace {

template <typename Item>
bool keeps_order(const std::vector<Item>& items, Order order) {
  if (order == Order::distinct) return std::set(items.begin(), items.end()).size() == items.size();
  return order == Order::sorted ? std::is_sorted(items.begin(), items.end())
                                : std::is_sorted(items.rbegin(), items.rend());
}

const char* breach_of(Order order) {
  if (order == Order::distinct) return " has a value twice";
  return order == Order::sorted ? " is not sorted" : " is not in descending order";
}

class Reader {
 public:
  explicit Reader(std::string_view text) : text_(text), rest_(text) { next_line(); }

  Record read_all(const InputFormat& format) {
    Record record = read(format);
    if (!is_at_end()) fail("expected the end of the input");
    return record;
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(fmt::format("line {}: {}", number_, message));
  }

  void next_line() {
    if (!line_.empty()) fail(fmt::format("expected the end of the line, found '{}'", excerpt(line_, 20)));
    // One line may be missing, which is how editors save an empty last one.
    if (rest_.empty() && ++missing_ > 2) fail("the input ends too early");
    const std::size_t end = std::min(rest_.find('\n'), rest_.size());
    whole_line_ = rest_.substr(0, end);
    line_ = trim(whole_line_);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++number_;
  }

  bool is_at_end() const { return line_.empty() && trim(rest_).empty(); }
  std::string_view next_word() const { return line_.substr(0, line_.find_first_of(" \t")); }

  std::string_view take_word() {
    const std::string_view word = next_word();
    line_ = trim(line_.substr(word.size()));
    return word;
  }

  std::string_view take_text() {
    const std::string_view text = line_.size() == trim(whole_line_).size() ? whole_line_ : line_;
    line_ = {};
    return text;
  }

  Record read(const InputFormat& format) {
    Record record;
    for (const Field& field : format) {
      Value& value = record.emplace_back();
      if (field.kind == Field::Kind::repeat) {
        read_rounds(field, value);
      } else if (field.kind == Field::Kind::choice) {
        value = {1, {cell_in(next_word(), field, 0, 0)}};
        value.rounds.push_back(read(body_of(field, value)));
      } else if (field.kind == Field::Kind::ending) {
        value = {1, {text_.ends_with('\n') ? field.values.low.value(scope_) : 1}};
      } else {
        for (std::int64_t row = field.rows.low.value(scope_); row > 0; --row) {
          read_row(field, value);
          if (field.ends_line) next_line();
        }
      }
      if (field.is_integer()) scope_[field.name] = value.cells[0];
    }
    return record;
  }

  bool is_at_sentinel(const Field& field) const {
    if (field.sentinel.empty()) return false;
    return field.kind == Field::Kind::row || field.is_inline
               ? next_word() == field.sentinel
               : join(split_words(line_), " ") == field.sentinel;
  }

  void take_sentinel(const Field& field) {
    if (field.sentinel.empty()) return;
    if (!is_at_sentinel(field))
      fail(fmt::format("expected '{}', found '{}'", field.sentinel, excerpt(line_, 20)));
    if (field.kind == Field::Kind::row || field.is_inline) {
      take_word();
    } else {
      line_ = {};
      next_line();
    }
  }

  void read_rounds(const Field& field, Value& value) {
    const std::int64_t fewest = field.rows.low.value(scope_);
    const std::int64_t most = field.rows.high.value(scope_);
    for (std::int64_t round = 0; round < most; ++round) {
      if (is_at_sentinel(field) && round < fewest) fail(fmt::format("'{}' comes too early", field.sentinel));
      if (round >= fewest && (is_at_sentinel(field) || (field.is_inline ? line_.empty() : is_at_end())))
        break;
      if (value.rounds.size() > text_.size()) fail("the input ends too early");
      value.rounds.push_back(read(field.body));
    }
    if (field.connected) require_connected(field.body[0].values, value);
    for (const OrderRule& rule : field.orders) {
      std::vector<std::vector<std::int64_t>> column;
      column.reserve(value.rounds.size());
      for (const Record& round : value.rounds) column.push_back(round[rule.field].cells);
      if (!keeps_order(column, rule.order)) fail(field.body[rule.field].name + breach_of(rule.order));
    }
    take_sentinel(field);
    if (field.ends_line) next_line();
  }

  void require_connected(const Range& vertices, const Value& edges) const {
    std::map<std::int64_t, std::int64_t> leaders;
    const auto leader_of = [&](std::int64_t vertex) {
      for (auto up = leaders.find(vertex); up != leaders.end(); up = leaders.find(vertex)) {
        if (leaders.contains(up->second)) up->second = leaders[up->second];
        vertex = up->second;
      }
      return vertex;
    };
    for (const Record& edge : edges.rounds) {
      const std::int64_t first = leader_of(edge[0].cells[0]);
      if (const std::int64_t second = leader_of(edge[1].cells[0]); first != second) leaders[first] = second;
    }
    if (static_cast<__int128>(vertices.low.value(scope_)) + std::ssize(leaders) < vertices.high.value(scope_))
      fail("the edges above do not connect all the vertices");
  }

  void read_row(const Field& field, Value& value) {
    const std::int64_t fewest = std::max<std::int64_t>(field.columns.low.value(scope_), 0);
    const std::int64_t most = field.columns.high.value(scope_);
    const std::int64_t low = field.values.low.value(scope_);
    const std::int64_t high = field.values.high.value(scope_);
    const std::size_t start = value.cells.size();
    std::string_view letters;
    if (field.joined && most > 0) letters = field.is_text ? take_text() : take_word();
    for (; !letters.empty(); letters.remove_prefix(first_character(letters).size()))
      value.cells.push_back(cell_in(first_character(letters), field, low, high));
    while (!field.joined && !line_.empty() && !is_at_sentinel(field) &&
           std::ssize(value.cells) - static_cast<std::int64_t>(start) < most) {
      value.cells.push_back(cell_in(take_word(), field, low, high));
    }
    value.columns = static_cast<std::int64_t>(value.cells.size() - start);
    if (value.columns < fewest || value.columns > std::max(most, fewest)) {
      if (field.kind == Field::Kind::single) fail(field.name + " is missing");
      fail(fmt::format("{} has {} {}; expected {}", field.name, value.columns,
                       field.joined ? "letters" : "values",
                       fewest == most ? std::to_string(most) : fmt::format("{} to {}", fewest, most)));
    }
    for (const OrderRule& rule : field.orders) {
      if (!keeps_order(value.cells, rule.order)) fail(field.name + breach_of(rule.order));
    }
    take_sentinel(field);
  }

  std::int64_t cell_in(std::string_view word, const Field& field, std::int64_t low, std::int64_t high) const {
    if (!field.symbols.empty()) {
      const auto found = std::find(field.symbols.begin(), field.symbols.end(), word);
      if (found != field.symbols.end()) return found - field.symbols.begin();
      fail(fmt::format("{}: expected one of {}, found '{}'", field.name, join(field.symbols, " "),
                       excerpt(word, 30)));
    }
    const std::optional<std::int64_t> number = scaled_number(word, field.decimals);
    if (number && field.except && *number == field.except->value(scope_))
      fail(fmt::format("{} may not be {}", field.name, *number));
    if (number && *number >= low && *number <= high) return *number;
    fail(fmt::format(
        "{}: expected {} from {} to {}, found '{}'", field.name,
        field.decimals == 0 ? "an integer" : "a number with at most " + count_of(field.decimals, "decimal"),
        decimal_text(low, field.decimals, false), decimal_text(high, field.decimals, false),
        excerpt(word, 30)));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view whole_line_;
  /// What is left of that, without blanks around it.
  std::string_view line_;
  std::int64_t number_ = 0;
  int missing_ = 0;
  Scope scope_;
};

void start_word(std::string& text) {
  if (!text.empty() && text.back() != '\n') text += ' ';
}

void write_cells(const Field& field, const Value& value, std::string& text) {
  std::int64_t column = 0;
  for (const std::int64_t cell : value.cells) {
    if (column == 0 || !field.joined) start_word(text);
    text += field.symbols.empty() ? decimal_text(cell, field.decimals, field.padded) : field.symbols[cell];
    if (++column < value.columns || field.kind != Field::Kind::grid) continue;
    text += '\n';
    column = 0;
  }
}

void write(const InputFormat& format, const Record& record, std::string& text) {
  for (std::size_t i = 0; i < format.size(); ++i) {
    const Field& field = format[i];
    for (const Record& round : record[i].rounds) write(body_of(field, record[i]), round, text);
    if (field.kind == Field::Kind::ending) {
      if (record[i].cells.at(0) == 1 && !text.empty()) text.pop_back();
    } else if (field.kind != Field::Kind::choice) {
      write_cells(field, record[i], text);
    }
    if (!field.sentinel.empty()) {
      start_word(text);
      text += field.sentinel;
      if (field.kind == Field::Kind::repeat && !field.is_inline) text += '\n';
    }
    if (field.ends_line && field.kind != Field::Kind::grid) text += '\n';
  }
}

}  // namespace

Record read_input(const InputFormat& format, std::string_view text) {
  return Reader(text).read_all(format);
}

std::string write_input(const InputFormat& format, const Record& record) {
  std::string text;
  write(format, record, text);
  return text;
}

}  // namespace grader
