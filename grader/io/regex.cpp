#include <fmt/format.h>
#include <unicode/regex.h>

#include <map>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"

namespace grader {

std::optional<std::map<std::string, std::string>> match_groups(const std::string& expression,
                                                               const std::string& text,
                                                               const Strings& groups) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString subject = icu::UnicodeString::fromUTF8(text);
  icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(expression), subject, UREGEX_CASE_INSENSITIVE,
                            status);
  matcher.setTimeLimit(1000, status);
  const bool matches = matcher.lookingAt(status) != 0;
  if (U_FAILURE(status) != 0)
    throw InputError(
        fmt::format("'{}' is no usable regular expression ({})", excerpt(expression), u_errorName(status)));
  if (!matches) return std::nullopt;
  std::map<std::string, std::string> found;
  for (const std::string& name : groups) {
    UErrorCode absent = U_ZERO_ERROR;
    matcher.group(matcher.pattern().groupNumberFromName(name.c_str(), -1, absent), absent)
        .toUTF8String(found[name]);
  }
  return found;
}

std::string replace_matches(const std::string& expression, const std::string& text,
                            const std::string& replacement) {
  UErrorCode status = U_ZERO_ERROR;
  // As Latin-1, each byte is one character, and so comes back as it was.
  const icu::UnicodeString subject(text.data(), static_cast<std::int32_t>(text.size()), "ISO-8859-1");
  icu::RegexMatcher matcher(icu::UnicodeString::fromUTF8(expression), subject,
                            UREGEX_MULTILINE | UREGEX_UNIX_LINES, status);
  const icu::UnicodeString result = matcher.replaceAll(icu::UnicodeString::fromUTF8(replacement), status);
  if (U_FAILURE(status) != 0)
    throw std::runtime_error(
        fmt::format("'{}' is no usable regular expression ({})", excerpt(expression), u_errorName(status)));
  std::string bytes(result.length(), '\0');
  result.extract(0, result.length(), bytes.data(), bytes.size(), "ISO-8859-1");
  return bytes;
}

}  // namespace grader
