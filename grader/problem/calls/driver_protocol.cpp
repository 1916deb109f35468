#include "problem/calls/driver_protocol.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/strings.h"

namespace grader {

namespace {

constexpr char kReplyMark = '\x1e';

void append_words(const CallValue& value, std::string& words) {
  const bool has_text_keys = value.kind == CallValue::Kind::dict && value.text.empty() &&
                             (value.items.empty() || value.items[0].kind == CallValue::Kind::text);
  fmt::format_to(std::back_inserter(words), " {}{}:", static_cast<char>(value.kind), value.items.size());
  if (value.kind != CallValue::Kind::text) {
    words += has_text_keys ? "str" : value.text;
  } else {
    for (const char byte : value.text)
      fmt::format_to(std::back_inserter(words), "{:02x}", static_cast<unsigned char>(byte));
  }
  for (const CallValue& item : value.items) append_words(item, words);
}

std::string from_hexadecimal(std::string_view digits) {
  std::string bytes;
  for (std::size_t i = 0; i + 1 < digits.size(); i += 2) {
    unsigned byte = 0;
    std::from_chars(&digits[i], &digits[i] + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

bool is_well_formed(const CallValue& value, int depth) {
  using Kind = CallValue::Kind;
  const std::string_view digits = std::string_view(value.text).substr(value.text.starts_with('-') ? 1 : 0);
  if (value.kind == Kind::integer && (!is_digits(digits) || (digits[0] == '0' && value.text != "0")))
    return false;
  if (value.kind == Kind::boolean && value.text != "0" && value.text != "1") return false;
  if (value.kind == Kind::raised || value.kind == Kind::mismatch)
    return depth == 0 && value.items.size() == 1;
  if (value.kind == Kind::equivalent) return value.items.size() == 1;
  if (value.kind == Kind::dict) return value.items.size() % 2 == 0;
  return value.is_sequence() || value.kind == Kind::set || value.items.empty();
}

/// Takes one value from the front of `line`.
std::optional<CallValue> take_reply(std::string_view& line, int depth) {
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(std::min(word.size() + 1, line.size()));
  const std::size_t colon = word.find(':');
  std::size_t count = 0;
  if (colon == std::string_view::npos || !contains("nbifsltqedor!x", word.substr(0, 1)) ||
      depth > kMaxCallNesting + 2 ||
      std::from_chars(word.begin() + 1, word.begin() + colon, count).ec != std::errc())
    return std::nullopt;
  CallValue value{static_cast<CallValue::Kind>(word[0]), std::string(word.substr(colon + 1))};
  if (value.kind == CallValue::Kind::text || value.kind == CallValue::Kind::other)
    value.text = from_hexadecimal(value.text);
  while (count-- > 0) {
    std::optional<CallValue> item = take_reply(line, depth + 1);
    if (!item) return std::nullopt;
    value.items.push_back(std::move(*item));
  }
  return is_well_formed(value, depth) ? std::optional(std::move(value)) : std::nullopt;
}

}  // namespace

std::string request_for(const CallScript& script) {
  std::string words;
  for (const CallStep& step : script.steps) {
    words += "=1:" + step.variable;
    append_words(step.expression, words);
    words += '\n';
  }
  return words;
}

std::vector<CallValue> parse_replies(std::string_view output) {
  std::vector<CallValue> replies;
  for (const std::string& whole : split(output, '\n')) {
    if (!whole.starts_with(kReplyMark)) continue;
    std::string_view line = std::string_view(whole).substr(1);
    std::optional<CallValue> reply = take_reply(line, 0);
    if (!reply) break;
    replies.push_back(std::move(*reply));
  }
  return replies;
}

}  // namespace grader
