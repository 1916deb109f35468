#include "problem/formats/statement_files.h"

#include <algorithm>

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
  return replace_all(replace_all(markdown, "\\nextsample", kNextSample), "\\remainingsamples",
                     kRemainingSamples);
}

}  // namespace

std::vector<Statement> read_statement_files(const std::vector<fs::path>& folders, const std::string& stem,
                                            bool latex, const Yaml::Rewrite& rewrite) {
  const Strings stems{stem, stem + ".[a-z][a-z]", stem + ".[a-z][a-z]-[a-z][a-z]"};
  std::vector<Statement> statements;
  for (const fs::path& folder : folders) {
    for (const fs::path& file : entries_of(folder)) {
      const bool is_latex = latex && extension_of(file) == ".tex";
      if ((!is_latex && extension_of(file) != ".md") || !matches_any(stems, file.stem())) continue;
      const std::string language = file.stem().extension();
      std::string text = read_text(file, kMiB);
      if (rewrite) text = rewrite(text);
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
