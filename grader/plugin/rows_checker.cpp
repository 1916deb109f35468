#include "plugin/rows_checker.h"

#include <algorithm>
#include <string>

#include "core/strings.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {

namespace {

Strings sorted_rows(const fs::path& file) {
  Strings rows;
  for (const std::string& line : split(read_own_file(file), '\n')) {
    if (!trim(line).empty()) rows.emplace_back(trim(line));
  }
  std::ranges::sort(rows);
  return rows;
}

}  // namespace

CheckerResult RowsChecker::check(const CheckerFiles& files) const {
  // A row's text takes many times its size in memory, so an output that cannot be right is not read.
  if (fs::file_size(files.output) > 4 * fs::file_size(files.answer) + (1 << 20))
    return {false, "the output has far too many rows"};
  const Strings answer = sorted_rows(files.answer);
  const Strings output = sorted_rows(files.output);
  const auto [wanted, given] = std::mismatch(answer.begin(), answer.end(), output.begin(), output.end());
  if (wanted == answer.end() && given == output.end()) return {.accepted = true};
  const bool lacks_one = given == output.end() || (wanted != answer.end() && *wanted < *given);
  return {false, "the row '" + excerpt(lacks_one ? *wanted : *given) +
                     (lacks_one ? "' is missing" : "' is one too many")};
}

}  // namespace grader
