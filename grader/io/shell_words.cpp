#include "io/shell_words.h"

#include <fmt/format.h>

#include "core/error.h"

namespace grader {

Strings shell_words(std::string_view line, const std::string& file) {
  Strings words;
  char quote = 0;
  bool is_in_word = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char each = line[i];
    if (each == '\0') throw InputError(file + ": an argument cannot hold a NUL byte");
    const bool is_blank = quote == 0 && contains(" \t\r\n", line.substr(i, 1));
    if (!is_blank && !is_in_word) words.emplace_back();
    is_in_word = !is_blank;
    if (is_blank) continue;
    const std::string_view next = line.substr(i + 1, 1);
    if (each == '\\' && !next.empty() && (quote == 0 || (quote == '"' && contains("\"\\$`", next)))) {
      words.back() += line[++i];
    } else if (quote == 0 ? each == '"' || each == '\'' : each == quote) {
      quote = quote == 0 ? each : '\0';
    } else {
      words.back() += each;
    }
  }
  if (quote != 0) throw InputError(fmt::format("{}: a quote ({}) is not closed", file, quote));
  return words;
}

std::string shell_line(const Strings& words) {
  Strings quoted;
  for (const std::string& word : words) {
    const bool is_plain =
        !word.empty() && word.find_first_of(" \t\r\n\"'\\$`*?;&|<>()#~") == std::string::npos;
    quoted.push_back(is_plain ? word : "'" + replace_all(word, "'", "'\\''") + "'");
  }
  return join(quoted, " ");
}

}  // namespace grader
