#include "io/text.h"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cstdint>

#include "core/error.h"
#include "core/strings.h"

namespace grader {
namespace {

std::int32_t length_of(std::string_view bytes) {
  return static_cast<std::int32_t>(bytes.size());
}

/// ICU takes "CP949" for IBM's code page; people mean Microsoft's.
std::string icu_name(const std::string& encoding) {
  return lower(encoding) == "cp949" ? "windows-949" : encoding;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  std::string text;
  return icu::UnicodeString(bytes.data(), length_of(bytes), icu_name(encoding).c_str()).toUTF8String(text);
}

bool has_nul(std::string_view bytes) {
  return bytes.find('\0') != std::string_view::npos;
}

/// Moves `at` back to the start of a UTF-8 character.
std::size_t character_start(std::string_view bytes, std::size_t at) {
  for (int step = 0; step < 3 && at > 0 && U8_IS_TRAIL(bytes[at]); ++step) --at;
  return at;
}

}  // namespace

std::string plain_text(std::string bytes, const std::string& legacy_encoding) {
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  const char* signature = ucnv_detectUnicodeSignature(bytes.data(), length_of(bytes), &mark, &status);
  const std::string marked = signature == nullptr ? "" : signature;
  if (marked == "UTF-8") {
    bytes.erase(0, mark);
  } else if (marked.starts_with("UTF-16") || marked.starts_with("UTF-32")) {
    bytes = to_utf8(std::string_view(bytes).substr(mark), marked);
  } else if (!legacy_encoding.empty() && (!is_utf8(bytes) || has_nul(bytes))) {
    bytes = to_utf8(bytes, legacy_encoding);
  }
  if (!contains(bytes, "\r") || has_nul(bytes)) return bytes;
  return replace_all(replace_all(bytes, "\r\n", "\n"), "\r", "\n");
}

void require_known_encoding(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  ucnv_close(ucnv_open(icu_name(encoding).c_str(), &status));
  if (U_FAILURE(status) != 0) {
    throw InputError(
        fmt::format("unknown encoding '{}'; try CP949, Shift_JIS, GBK or windows-1252", encoding));
  }
}

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), length_of(bytes), &status);
  return status != U_INVALID_CHAR_FOUND;
}

static std::string normalized(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  form(status)->normalizeUTF8(0, {text.data(), length_of(text)}, sink, nullptr, status);
  return result;
}

std::string composed(std::string_view text) {
  return normalized(text, icu::Normalizer2::getNFCInstance);
}

std::string in_plain_forms(std::string_view text) {
  return normalized(text, icu::Normalizer2::getNFKCInstance);
}

std::string printable(std::string_view bytes) {
  std::string text;
  for (std::int32_t at = 0; at < length_of(bytes);) {
    const std::int32_t start = at;
    UChar32 character = 0;
    U8_NEXT(bytes, at, length_of(bytes), character);
    const std::string_view encoded = bytes.substr(start, at - start);
    const bool control = character < 0 || u_charType(character) == U_CONTROL_CHAR || character == 0xfeff ||
                         character == 0xfffe || character == 0xffff ||
                         u_hasBinaryProperty(character, UCHAR_BIDI_CONTROL) != 0;
    if (!control || character == '\n' || character == '\t') {
      text += encoded;
      continue;
    }
    for (const char byte : encoded) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
  return text;
}

std::string excerpt(std::string_view bytes, std::size_t max_bytes) {
  const bool cut = bytes.size() > max_bytes;
  if (cut) bytes = bytes.substr(0, character_start(bytes, max_bytes));
  return replace_all(printable(bytes), "\n", "\\n") + (cut ? "..." : "");
}

std::string last_lines(std::string_view bytes) {
  constexpr std::size_t kMaxBytes = 1500;
  constexpr std::size_t kMaxLines = 12;
  const bool long_text = bytes.size() > kMaxBytes;
  if (long_text) bytes.remove_prefix(character_start(bytes, bytes.size() - kMaxBytes));
  Strings lines = split(printable(trim(bytes)), '\n');
  const bool many_lines = lines.size() > kMaxLines;
  if (many_lines) lines.erase(lines.begin(), lines.end() - kMaxLines);
  return (long_text || many_lines ? "...\n" : "") + join(lines, "\n");
}

std::string case_folded(std::string_view text) {
  std::string folded;
  return icu::UnicodeString::fromUTF8({text.data(), length_of(text)}).foldCase().toUTF8String(folded);
}

std::string letters_and_digits(std::string_view text) {
  std::string result = case_folded(text);
  std::erase_if(result, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
  return result;
}

std::int64_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

std::string first_lines(std::string_view text, std::size_t max_lines) {
  constexpr std::size_t kMaxLineBytes = 400;
  Strings lines = split(text.substr(0, text.find_last_not_of('\n') + 1), '\n');
  for (std::string& line : lines) {
    if (line.size() > kMaxLineBytes) line = line.substr(0, character_start(line, kMaxLineBytes)) + "...";
  }
  if (lines.size() > max_lines) {
    lines.resize(max_lines);
    lines.emplace_back("[the rest is cut]");
  }
  return join(lines, "\n") + (text.ends_with('\n') ? "\n" : "");
}

}  // namespace grader
