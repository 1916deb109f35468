#include "problem/calls/call_scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {

namespace {

bool is_name_character(char each) {
  return std::isalnum(static_cast<unsigned char>(each)) != 0 || each == '_';
}

std::string utf8_of(std::uint32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  std::string bytes;
  std::uint32_t room = 0x40;
  for (; code >= room; code >>= 6, room >>= 1)
    bytes.insert(bytes.begin(), static_cast<char>(0x80 | (code & 0x3f)));
  return static_cast<char>((~(2 * room - 1) & 0xff) | code) + bytes;
}

}  // namespace

bool CallScanner::next_statement() {
  for (skip_blanks(); peek() == '\n'; skip_blanks()) ++at_;
  statement_start_ = at_;
  return at_ < text_.size();
}

void CallScanner::end_statement() {
  accept(";");
  skip_blanks();
  if (at_ < text_.size() && peek() != '\n') expected("the end of the line");
}

std::string CallScanner::statement_so_far() const {
  return replace_all(trim(text_.substr(statement_start_, at_ - statement_start_)), "\n", " ");
}

void CallScanner::skip_blanks() {
  while (at_ < text_.size()) {
    if (peek() == '#') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else if (peek() == ' ' || peek() == '\t' || peek() == '\r' || (peek() == '\n' && depth_ > 0)) {
      ++at_;
    } else if (text_.substr(at_).starts_with("\u00a0")) {
      at_ += 2;
    } else {
      break;
    }
  }
}

bool CallScanner::accept(std::string_view symbol) {
  const std::size_t start = at_;
  skip_blanks();
  const bool is_next = text_.substr(at_).starts_with(symbol);
  at_ = is_next ? at_ + symbol.size() : start;
  return is_next;
}

void CallScanner::expect(std::string_view symbol) {
  if (!accept(symbol)) expected(fmt::format("'{}'", symbol));
}

std::string CallScanner::name() {
  skip_blanks();
  const std::size_t start = at_;
  if (std::isdigit(static_cast<unsigned char>(peek())) != 0) return "";
  while (is_name_character(peek())) ++at_;
  return std::string(text_.substr(start, at_ - start));
}

std::string CallScanner::assigned_name() {
  const std::size_t start = at_;
  std::string found = name();
  if (!found.empty() && accept("=") && peek() != '=') return found;
  at_ = start;
  return "";
}

std::optional<CallValue> CallScanner::literal() {
  skip_blanks();
  if (is_at_string()) {
    // Python joins strings that stand side by side.
    CallValue value{CallValue::Kind::text};
    for (std::size_t end = at_;; skip_blanks()) {
      if (!is_at_string()) {
        at_ = end;
        return value;
      }
      value.text += quoted_string();
      end = at_;
    }
  }
  if ((peek() | ' ') == 'b' && (peek(1) == '"' || peek(1) == '\''))
    fail("bytes cannot be a value here; use a string or a list of numbers");
  if (accept("-Infinity") || accept("-inf")) return CallValue{CallValue::Kind::real, "-inf"};
  if (std::isdigit(static_cast<unsigned char>(peek())) != 0 || peek() == '-' || peek() == '+' ||
      peek() == '.')
    return number();
  return std::nullopt;
}

bool CallScanner::is_at_string() const {
  const char quote = peek((peek() | ' ') == 'r' || (peek() | ' ') == 'u' ? 1 : 0);
  return quote == '"' || quote == '\'';
}

CallValue CallScanner::number() {
  const std::size_t start = at_++;
  const auto is_exponent_sign = [&] {
    return (peek() == '-' || peek() == '+') && (text_[at_ - 1] | ' ') == 'e';
  };
  while (is_name_character(peek()) || peek() == '.' || is_exponent_sign()) ++at_;
  std::string digits = replace_all(text_.substr(start, at_ - start), "_", "");
  const std::string sign = digits[0] == '-' ? "-" : "";
  if (digits[0] == '-' || digits[0] == '+') digits.erase(0, 1);
  if (const std::size_t base = std::string_view("box").find(
          static_cast<char>(digits.size() > 2 && digits[0] == '0' ? digits[1] | ' ' : '?'));
      base != std::string_view::npos) {
    std::uint64_t whole = 0;
    const auto [end, error] =
        std::from_chars(&digits[2], digits.data() + digits.size(), whole, std::array{2, 8, 16}[base]);
    if (error == std::errc() && end == digits.data() + digits.size()) digits = std::to_string(whole);
  }
  if (is_digits(digits)) {
    digits.erase(0, std::min(digits.find_first_not_of('0'), digits.size() - 1));
    return {CallValue::Kind::integer, digits == "0" ? digits : sign + digits};
  }
  double real = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), real);
  if (error != std::errc() || end != digits.data() + digits.size())
    fail(fmt::format("'{}' is not a number", excerpt(text_.substr(start, at_ - start))));
  return {CallValue::Kind::real, fmt::format("{}{}", sign, real)};
}

std::string CallScanner::quoted_string() {
  const bool is_raw = (peek() | ' ') == 'r';
  if (is_name_character(peek())) ++at_;
  const std::string quote(peek(1) == peek() && peek(2) == peek() ? 3 : 1, peek());
  at_ += quote.size();
  std::string text;
  while (!text_.substr(at_).starts_with(quote)) {
    if (at_ >= text_.size() || (peek() == '\n' && quote.size() == 1)) fail("a string is not closed");
    if (text_[at_++] != '\\') {
      text += text_[at_ - 1];
    } else if (is_raw && at_ < text_.size()) {
      text += {'\\', text_[at_++]};
    } else if (peek() == '/' && quote == "\"") {
      continue;  // JSON's escape, which Python would keep
    } else {
      text += escaped_character();
    }
  }
  at_ += quote.size();
  if (!is_utf8(text)) fail("a string is not valid Unicode; save the file as UTF-8");
  return text;
}

std::string CallScanner::escaped_character() {
  using namespace std::string_view_literals;
  const char letter = peek();
  if (const std::size_t known = "ntrabfv\\'\"\n"sv.find(letter); known != std::string_view::npos) {
    ++at_;
    return letter == '\n' ? "" : std::string{"\n\t\r\a\b\f\v\\'\""sv[known]};
  }
  if (letter >= '0' && letter <= '7') {
    std::uint32_t code = 0;
    for (int digits = 0; digits < 3 && peek() >= '0' && peek() <= '7'; ++digits)
      code = 8 * code + (text_[at_++] - '0');
    return utf8_of(code);
  }
  if (letter == 'N') fail("\\N{...} is not understood here; write the character itself");
  if (!contains("xuU", {&letter, 1})) return "\\";
  const auto read_code = [&](std::size_t length) {
    const std::string_view digits = text_.substr(at_, length);
    std::uint32_t code = 0;
    if (digits.size() < length ||
        std::from_chars(digits.begin(), digits.end(), code, 16).ptr != digits.end() || code > 0x10ffff)
      fail(fmt::format("\\{} needs {} hexadecimal digits", letter, length));
    at_ += length;
    return code;
  };
  ++at_;
  std::uint32_t code = read_code(std::size_t{2} << "xuU"sv.find(letter));
  // JSON writes a character beyond 16 bits as two halves.
  if (code >> 10 == 0xd800 >> 10 && text_.substr(at_).starts_with("\\u")) {
    at_ += 2;
    code = 0x10000 + ((code & 0x3ff) << 10) + (read_code(4) & 0x3ff);
  }
  return utf8_of(code);
}

bool CallScanner::items_until(std::string_view closing, const std::function<void()>& read_item) {
  if (++depth_ > kMaxCallNesting) fail(fmt::format("brackets are nested more than {} deep", kMaxCallNesting));
  bool has_comma = false;
  while (!accept(closing)) {
    read_item();
    if (accept(closing)) break;
    if (!accept(",")) expected(fmt::format("',' or '{}'", closing));
    has_comma = true;
  }
  --depth_;
  return has_comma;
}

void CallScanner::fail(const std::string& message) const {
  const auto line = 1 + std::count(text_.begin(), text_.begin() + statement_start_, '\n');
  throw InputError(file_.empty() ? message : fmt::format("{}:{}: {}", file_, line, message));
}

void CallScanner::expected(const std::string& what) {
  skip_blanks();
  const std::string_view rest = text_.substr(at_, text_.find('\n', at_) - at_);
  const bool is_curly = rest.starts_with("“") || rest.starts_with("‘");
  fail(fmt::format("expected {}, found {}{}", what,
                   rest.empty() ? "nothing more" : "'" + excerpt(rest, 24) + "'",
                   is_curly ? "; use straight quotes" : ""));
}

}  // namespace grader
