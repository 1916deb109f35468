#include "language/tokens.h"

#include <algorithm>
#include <string>

namespace grader {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_word_part(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  return byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_' || letter == '$';
}

std::size_t length_through(std::string_view text, std::size_t from, std::string_view end) {
  const std::size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

/// Zero if no comment starts here.
std::size_t comment_length(std::string_view text, const Syntax& syntax) {
  if (!syntax.line_comment.empty() && text.starts_with(syntax.line_comment))
    return length_through(text, 0, "\n");
  if (!syntax.block_comment.empty() && text.starts_with(syntax.block_comment[0])) {
    return length_through(text, syntax.block_comment[0].size(), syntax.block_comment[1]);
  }
  return 0;
}

/// Zero if no string starts here. One in single-character quotes ends with its line at the latest.
std::size_t string_length(std::string_view text, const Syntax& syntax) {
  for (const std::string& quote : syntax.quotes) {
    if (quote.empty() || !text.starts_with(quote)) continue;
    for (std::size_t at = quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
      if (text.substr(at).starts_with(quote)) return at + quote.size();
      if (text[at] == '\n' && quote.size() == 1) return at;
    }
    return text.size();
  }
  return 0;
}

std::size_t word_length(std::string_view text) {
  const bool number = is_digit(text[0]);
  std::size_t length = 0;
  while (length < text.size() &&
         (is_word_part(text[length]) || (number && contains(".'", text.substr(length, 1))))) {
    ++length;
  }
  return length;
}

}  // namespace

std::vector<Token> tokenize(std::string_view source, const Syntax& syntax) {
  std::vector<Token> tokens;
  for (int line = 1; !source.empty();) {
    std::size_t length =
        std::isspace(static_cast<unsigned char>(source[0])) != 0 ? 1 : comment_length(source, syntax);
    if (length == 0) {
      Token::Kind kind = Token::Kind::string;
      length = string_length(source, syntax);
      if (length == 0) {
        length = word_length(source);
        kind = is_digit(source[0]) ? Token::Kind::number : Token::Kind::word;
      }
      if (length == 0) {
        length = 1;
        kind = Token::Kind::symbol;
      }
      tokens.push_back({kind, source.substr(0, length), line});
    }
    line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace grader
