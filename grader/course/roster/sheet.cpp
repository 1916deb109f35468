#include "course/roster/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tuple>

#include "core/error.h"
#include "core/units.h"
#include "io/csv.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxSheetBytes = 8 * kMiB;
constexpr std::size_t kMaxRowsAboveHeader = 30;
constexpr std::size_t kMaxCells = 1'000'000;

/// Without the no-break spaces that pasting from a web page leaves.
std::string tidy(const std::string& cell) {
  return std::string(trim(replace_all(cell, "\u00a0", " ")));
}

std::string text_of(const std::string& cell) {
  return excerpt(composed(tidy(cell)), 300);
}

Strings keys_of(const Strings& cells) {
  Strings keys;
  for (const std::string& cell : cells) keys.push_back(letters_and_digits(composed(tidy(cell))));
  return keys;
}

bool is_blank(const std::string& cell) {
  return tidy(cell).empty();
}

}  // namespace

Sheet::Sheet(const fs::path& file, const SheetOptions& options, const std::vector<std::string_view>& required,
             const std::string& expected)
    : file_(file), roles_(options.columns) {
  const std::string text = read_text(file, kMaxSheetBytes, options.encoding);
  if (text.find('\0') != std::string::npos)
    throw InputError(file.string() + ": this is not CSV text; save it as \"CSV UTF-8\"");
  if (!is_utf8(text)) {
    throw InputError(
        file.string() +
        ": this is not UTF-8; save it as \"CSV UTF-8\", or name its encoding, as in --encoding CP949");
  }
  const auto cells = std::ranges::count_if(text, [](char byte) { return contains(",;\t\n", {&byte, 1}); });
  if (static_cast<std::size_t>(cells) > kMaxCells)
    throw InputError(fmt::format("{}: more than the limit of {} cells", file.string(), kMaxCells));

  // The separator and the row under which the most of the wanted headers appear.
  std::size_t best_count = 0;
  std::pair<char, std::size_t> best;
  bool unclosed = false;
  for (const char separator : {',', ';', '\t'}) {
    const std::optional<Table> table = parse_csv(text, separator);
    unclosed = unclosed || !table;
    for (std::size_t i = 0; table && i < std::min(table->size(), kMaxRowsAboveHeader); ++i) {
      take_header((*table)[i]);
      std::size_t count = 0;
      for (const std::string_view names : required) count += columns(names).size();
      const bool complete =
          std::ranges::none_of(required, [&](std::string_view names) { return columns(names).empty(); });
      if (complete && count > best_count)
        std::tie(best_count, best) = std::pair(count, std::pair(separator, i));
    }
  }
  if (best_count == 0) {
    throw InputError(fmt::format(
        "{}: {}", file.string(),
        unclosed ? "a quotation mark is never closed"
                 : "expected a header row with " + expected + "; --columns id=HEADING names your own"));
  }
  take_rows(*parse_csv(text, best.first), best.second);
}

void Sheet::take_header(const Strings& cells) {
  header_ = cells;
  written_keys_ = keys_ = keys_of(cells);
  for (const auto& [role, heading] : roles_) {
    const std::size_t column =
        std::ranges::find(written_keys_, keys_of({heading})[0]) - written_keys_.begin();
    if (column == keys_.size()) continue;
    std::ranges::replace(keys_, letters_and_digits(role), std::string());
    keys_[column] = letters_and_digits(role);
  }
}

void Sheet::take_rows(Table table, std::size_t header_index) {
  take_header(table[header_index]);
  for (std::size_t i = header_index + 1; i < table.size(); ++i) {
    Row row{static_cast<int>(i + 1), std::move(table[i])};
    while (!row.cells.empty() && is_blank(row.cells.back())) row.cells.pop_back();
    if (row.cells.empty()) continue;
    if (row.cells.size() > header_.size())
      fail(row, "this row has more cells than the header; put quotes around text that holds the separator");
    if (rows_.size() * header_.size() > kMaxCells)
      fail(row, fmt::format("more than the limit of {} cells", kMaxCells));
    row.cells.resize(header_.size());
    if (keys_of(row.cells) != written_keys_) rows_.push_back(std::move(row));
  }
}

std::vector<std::size_t> Sheet::columns(std::string_view names) const {
  std::vector<std::size_t> found;
  for (const std::string& name : split_words(names)) {
    for (std::size_t i = 0; i < keys_.size(); ++i) {
      if (keys_[i] == name) found.push_back(i);
    }
  }
  return found;
}

Strings Sheet::values(const Row& row, std::string_view names) const {
  Strings found;
  for (const std::size_t column : columns(names)) {
    if (!is_blank(row.cells[column])) found.push_back(text_of(row.cells[column]));
  }
  return found;
}

std::string Sheet::value(const Row& row, std::string_view names) const {
  const Strings found = values(row, names);
  return found.empty() ? "" : found[0];
}

bool Sheet::has_heading(std::string_view names) const {
  return std::ranges::find_first_of(written_keys_, split_words(names)) != written_keys_.end();
}

std::string Sheet::value_under(const Row& row, const std::string& heading) const {
  const std::size_t column = std::ranges::find(written_keys_, heading) - written_keys_.begin();
  return column == written_keys_.size() ? "" : text_of(row.cells[column]);
}

void Sheet::fail(const Row& row, const std::string& message) const {
  throw InputError(fmt::format("{}:{}: {}", file_.string(), row.line, message));
}

std::map<std::string, std::string> parse_column_roles(const Strings& pairs) {
  std::map<std::string, std::string> columns;
  for (const std::string& pair : pairs) {
    const std::string role(trim(pair.substr(0, pair.find('='))));
    if (!contains(pair, "="))
      throw InputError(fmt::format("--columns: expected ROLE=HEADING, as in id=Matrikelnummer, found '{}'",
                                   excerpt(pair)));
    if (!contains(split_words(kColumnRoles), role))
      throw InputError(fmt::format("--columns: unknown role '{}'; {}", excerpt(role),
                                   suggest(role, split_words(kColumnRoles))));
    columns[role] = pair.substr(pair.find('=') + 1);
  }
  return columns;
}

}  // namespace grader
