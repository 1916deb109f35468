// Reading and writing inputs by their format. Line breaks matter; the number of spaces does not.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"
#include "problem/input/expression.h"
#include "problem/input/input_format.h"

namespace grader {
namespace {

class Reader {
 public:
  explicit Reader(std::string_view text) : size_(text.size()), rest_(text) { next_line(); }

  Record read_all(const InputFormat& format) {
    Record record = read(format);
    if (!line_.empty() || !trim(rest_).empty()) fail("expected the end of the input");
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
    line_ = trim(rest_.substr(0, end));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++number_;
  }

  std::string_view take_word() {
    const std::string_view word = line_.substr(0, line_.find_first_of(" \t"));
    line_ = trim(line_.substr(word.size()));
    return word;
  }

  Record read(const InputFormat& format) {
    Record record;
    for (const Field& field : format) {
      Value& value = record.emplace_back();
      for (std::int64_t row = field.rows.value(scope_); row > 0; --row) {
        if (field.kind == Field::Kind::repeat) {
          if (value.rounds.size() > size_) fail("the input ends too early");
          value.rounds.push_back(read(field.body));
          continue;
        }
        read_row(field, value);
        if (field.ends_line) next_line();
      }
      if (field.connected) require_connected(field.body[0].values, value);
      if (field.is_integer()) scope_[field.name] = value.cells[0];
    }
    return record;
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
    if (field.joined) {
      for (const char& letter : most > 0 ? take_word() : "")
        value.cells.push_back(cell_in({&letter, 1}, field, low, high));
    }
    while (!field.joined && !line_.empty() &&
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
    if (field.sorted && !std::ranges::is_sorted(value.cells)) fail(field.name + " is not sorted");
    if (field.distinct && std::set(value.cells.begin(), value.cells.end()).size() < value.cells.size())
      fail(field.name + " has a value twice");
  }

  std::int64_t cell_in(std::string_view word, const Field& field, std::int64_t low, std::int64_t high) const {
    if (!field.symbols.empty()) {
      const auto found = std::find(field.symbols.begin(), field.symbols.end(), word);
      if (found != field.symbols.end()) return found - field.symbols.begin();
      fail(fmt::format("{}: expected one of {}, found '{}'", field.name, join(field.symbols, " "),
                       excerpt(word, 30)));
    }
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc() && end == word.data() + word.size() && number >= low && number <= high)
      return number;
    fail(fmt::format("{}: expected an integer from {} to {}, found '{}'", field.name, low, high,
                     excerpt(word, 30)));
  }

  std::size_t size_;
  std::string_view rest_;
  std::string_view line_;
  std::int64_t number_ = 0;
  int missing_ = 0;
  Scope scope_;
};

void write(const InputFormat& format, const Record& record, std::string& text) {
  for (std::size_t i = 0; i < format.size(); ++i) {
    const Field& field = format[i];
    for (const Record& round : record[i].rounds) write(field.body, round, text);
    std::int64_t column = 0;
    for (const std::int64_t cell : record[i].cells) {
      if (!text.empty() && text.back() != '\n' && (column == 0 || !field.joined)) text += ' ';
      text += field.symbols.empty() ? std::to_string(cell) : field.symbols[cell];
      if (++column < record[i].columns || field.kind != Field::Kind::grid) continue;
      text += '\n';
      column = 0;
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
