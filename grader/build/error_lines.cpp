#include "build/error_lines.h"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "io/text.h"
#include "language/language.h"
#include "language/places.h"

namespace grader {

namespace {

constexpr std::size_t kMaxWholeLines = 12;
constexpr std::size_t kMaxLineBytes = 300;
/// Of each kind of line, so many of the first and of the last are kept.
constexpr std::size_t kLinesAtEachEnd = 3;

void keep_ends(const std::vector<std::size_t>& lines, std::set<std::size_t>& kept) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i < kLinesAtEachEnd || i + kLinesAtEachEnd >= lines.size()) kept.insert(lines[i]);
  }
}

}  // namespace

std::string errors_that_matter(const std::string& errors, const Program& program) {
  const Strings lines = split(trim(errors), '\n');
  if (lines.size() <= kMaxWholeLines) return last_lines(errors);
  const Language& language = *program.language;
  Strings marks = concatenated(concatenated(language.failures.crash_errors, language.failures.memory_errors),
                               language.project.missing_errors);
  for (const CrashMeaning& crash : language.failures.crashes) marks = concatenated(marks, crash.when);

  std::vector<std::size_t> complaints;
  std::vector<std::size_t> places;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto is_named = [&](const std::string& name) { return line_named_in(lines[i], name) > 0; };
    if (contains_any(lines[i], marks)) {
      if (seen.insert(lines[i]).second) complaints.push_back(i);
    } else if (std::ranges::any_of(program.layout.names, is_named) && seen.insert(lines[i]).second) {
      places.push_back(i);
    }
  }
  if (complaints.empty() && places.empty()) return last_lines(errors);
  std::set<std::size_t> kept;
  keep_ends(complaints, kept);
  keep_ends(places, kept);
  // A traceback ends with its cause.
  if (!lines.back().starts_with('\t') && !lines.back().starts_with(' ')) kept.insert(lines.size() - 1);
  Strings shown;
  std::size_t next = 0;
  for (const std::size_t i : kept) {
    if (i != next) shown.emplace_back("...");
    shown.push_back(printable(lines[i].substr(0, kMaxLineBytes)));
    next = i + 1;
  }
  return join(shown, "\n") + (next == lines.size() ? "" : "\n...");
}

}  // namespace grader
