

#include "language/references.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "io/files.h"
#include "language/tokens.h"

namespace grader {

namespace {

/// Longer strings are no file's name.
constexpr std::size_t kMaxPathLength = 300;

std::string unquoted(std::string_view text) {
  const std::size_t first = text.find_first_not_of(text[0]);
  return first == std::string_view::npos
             ? ""
             : std::string(text.substr(first, text.find_last_not_of(text[0]) + 1 - first));
}

}  // namespace

References references_in(const SourceFile& file, const Language& language) {
  References found;
  // An import statement lasts until its line ends with every bracket closed. An include ends with its string.
  int import_line = 0;
  int include_line = 0;
  int open_brackets = 0;
  for (const Token& token : tokenize(file.text, language.syntax)) {
    if (open_brackets > 0) import_line = token.line;
    const bool is_importing = token.line == import_line;
    if (is_importing && token.kind == Token::Kind::symbol)
      open_brackets = std::max(0, open_brackets + (token.text == "(" ? 1 : 0) - (token.text == ")" ? 1 : 0));
    Strings names;
    if (token.kind == Token::Kind::word) names.emplace_back(token.text);
    if (token.kind == Token::Kind::string && token.text.size() < kMaxPathLength) {
      const std::string path = replace_all(unquoted(token.text), "\\", "/");
      const std::string name = path.substr(path.rfind('/') + 1);
      found.quoted.insert(name);
      if (std::exchange(include_line, 0) == token.line) found.included.insert(name);
      names = split(replace_all(path, ".", "/"), '/');
      names.push_back(fs::path(name).stem());
    }
    found.words.insert(names.begin(), names.end());
    if (is_importing) found.imported.insert(names.begin(), names.end());
    if (token.kind != Token::Kind::word) continue;
    if (contains(language.entry.imports, token.text)) import_line = token.line;
    if (contains(language.entry.includes, token.text)) include_line = token.line;
  }
  return found;
}

std::string module_name(const std::string& file_name, const Language& language) {
  const fs::path path = file_name;
  const bool stands_for_folder =
      contains(language.entry.folder_modules, path.stem().native()) && path.has_parent_path();
  return stands_for_folder ? path.parent_path().filename() : path.stem();
}

bool looks_like_test(const std::string& file_name, const Language& language) {
  for (std::size_t start = 0; start < file_name.size();
       start = std::min(file_name.find('/', start), file_name.size()) + 1) {
    if (matches_any(language.project.tests, file_name.substr(start))) return true;
  }
  return false;
}

bool names_folder(const SourceFile& file, const Language& language, const std::string& folder) {
  if (!language.has_file(file.name)) return contains(file.text, folder + "/");
  const auto is_path = [&](const Token& token) {
    const std::string text = token.kind == Token::Kind::string ? unquoted(token.text) : "";
    return text.starts_with(folder + "/") || text.starts_with("./" + folder + "/");
  };
  return references_in(file, language).imported.contains(folder) ||
         std::ranges::any_of(tokenize(file.text, language.syntax), is_path);
}

std::string_view package_line_in(std::string_view source, const Language& language) {
  if (language.entry.namespace_keyword.empty()) return {};
  const std::vector<Token> tokens = tokenize(source, language.syntax);
  const auto end = std::ranges::find(tokens, ";", &Token::text);
  if (end == tokens.end() || tokens[0].text != language.entry.namespace_keyword) return {};
  return {tokens[0].text.begin(), end->text.begin()};
}

std::string package_of(std::string_view source, const Language& language) {
  const std::vector<Token> tokens = tokenize(package_line_in(source, language), language.syntax);
  std::string name;
  for (std::size_t i = 1; i < tokens.size(); ++i) name += tokens[i].text;
  return name;
}

}  // namespace grader
