#include "problem/statements.h"

#include "io/files.h"
#include "problem/package.h"

namespace grader {
namespace {

std::string markdown_from_latex(const std::string& latex) {
  std::string markdown;
  for (const std::string& line : split(latex, '\n')) {
    const std::string text(trim(line));
    if (text.starts_with('%') || text.starts_with("\\problemname")) continue;
    const bool is_heading = matches_any({"\\\\section*{*}", "\\\\subsection*{*}"}, text);
    const std::size_t brace = text.find('{');
    markdown += (is_heading ? "\n## " + text.substr(brace + 1, text.size() - brace - 2) : text) + "\n";
  }
  return markdown;
}

}  // namespace

std::vector<Statement> read_statements(const Descriptor& problem) {
  const std::string stem = problem.package ? "problem" : "statement";
  const Strings stems{stem, stem + ".[a-z][a-z]", stem + ".[a-z][a-z]-[a-z][a-z]"};
  std::vector<Statement> statements;
  for (const char* folder :
       problem.package ? std::vector{"statement", "problem_statement"} : std::vector{""}) {
    for (const fs::path& file : entries_of(problem.folder / folder)) {
      const bool is_latex = problem.package && extension_of(file) == ".tex";
      if ((!is_latex && extension_of(file) != ".md") || !matches_any(stems, file.stem())) continue;
      const std::string language = file.stem().extension();
      const std::string text = with_constants(read_text(file, kMiB), problem.package.value_or(Package()));
      statements.push_back(
          {language.empty() ? "" : language.substr(1), is_latex ? markdown_from_latex(text) : text});
    }
  }
  std::ranges::stable_sort(statements, {}, [](const Statement& each) {
    return std::pair(!each.language.empty(), each.language != "en");
  });
  return statements;
}

}  // namespace grader
