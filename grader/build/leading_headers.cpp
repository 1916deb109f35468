#include "build/leading_headers.h"

#include <algorithm>
#include <vector>

#include "language/tokens.h"

namespace grader {
namespace {

constexpr std::size_t kBytesRead = 8192;

bool is_plain_header(const std::string& name) {
  const auto is_plain = [](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || contains("_+./", {&letter, 1});
  };
  return !name.empty() && name.size() < 100 && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
         !contains(name, "..") && std::ranges::all_of(name, is_plain);
}

}  // namespace

Strings leading_headers(std::string_view source, const Language& language) {
  const Shortcuts& shortcuts = language.shortcuts;
  if (shortcuts.header_line.empty()) return {};
  const std::string start = join(split_words(shortcuts.header_line[0]), "");
  const std::string& end = shortcuts.header_line[1];
  // Whole lines, up to the first backslash: one can carry a comment into the next line.
  source = source.substr(0, std::min(source.find('\\'), kBytesRead));
  source = source.substr(0, source.rfind('\n') + 1);

  Strings headers;
  const std::vector<Token> tokens = tokenize(source, language.syntax);
  for (std::size_t first = 0, next = 0; first < tokens.size(); first = next) {
    std::string line;
    for (; next < tokens.size() && tokens[next].line == tokens[first].line; ++next) line += tokens[next].text;
    if (line.size() <= start.size() + end.size() || !line.starts_with(start) || !line.ends_with(end)) break;
    const std::string name = line.substr(start.size(), line.size() - start.size() - end.size());
    // Blanks between the tokens were dropped, and inside a name they would matter.
    const std::string_view as_written(tokens[first].text.begin(), tokens[next - 1].text.end());
    if (!is_plain_header(name) || !as_written.ends_with(start.back() + name + end)) break;
    headers.push_back(name);
    if (contains(shortcuts.whole_library, name)) break;
  }
  return headers;
}

std::string source_naming(const Strings& headers, const Language& language) {
  std::string source;
  for (const std::string& header : headers)
    source += language.shortcuts.header_line[0] + header + language.shortcuts.header_line[1] + "\n";
  return source;
}

}  // namespace grader
