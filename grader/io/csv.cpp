#include "io/csv.h"

#include <csv.h>

namespace grader {
namespace {

void add_cell(void* text, std::size_t size, void* table) {
  static_cast<Table*>(table)->back().emplace_back(size == 0 ? "" : static_cast<const char*>(text), size);
}

void end_row(int /*terminator*/, void* table) {
  static_cast<Table*>(table)->emplace_back();
}

bool looks_like_formula(std::string_view cell) {
  const std::string_view text = trim(cell);
  // A lone dash is how Moodle writes "no date".
  return !text.empty() && text != "-" && contains("=+-@", text.substr(0, 1));
}

}  // namespace

std::optional<Table> parse_csv(std::string_view text, char separator) {
  Table table(1);
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &table);
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool closed = csv_fini(&parser, add_cell, end_row, &table) == 0;
  csv_free(&parser);
  table.pop_back();
  return closed ? std::optional(std::move(table)) : std::nullopt;
}

std::string csv_row(const Strings& cells) {
  Strings written;
  for (const std::string& given : cells) {
    const std::string cell = looks_like_formula(given) ? "'" + given : given;
    std::string& text = written.emplace_back(cell);
    // Semicolons and tabs too, since some spreadsheets split on them.
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) continue;
    text.resize(2 * cell.size() + 2);
    text.resize(csv_write(text.data(), text.size(), cell.data(), cell.size()));
  }
  return join(written, ",") + "\r\n";
}

}  // namespace grader
