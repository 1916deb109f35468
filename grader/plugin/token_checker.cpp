#include "plugin/token_checker.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <filesystem>

#include "core/error.h"
#include "io/text.h"

namespace grader {
namespace {

using Spacing = Comparison::Spacing;

constexpr int kEnd = -1;
/// How much of a token a message shows, before and after the first difference.
constexpr std::size_t kContext = 30;
/// Longer tokens are compared as text.
constexpr std::size_t kMaxNumberBytes = 1 << 16;

/// The blanks between two tokens, of any length.
struct Gap {
  std::int64_t lines = 0;
  std::int64_t length = 0;
  std::uint64_t digest = 0;

  bool operator==(const Gap&) const = default;
};

class TokenStream {
 public:
  explicit TokenStream(const std::filesystem::path& path) : file_(sandbox::open_path(path, O_RDONLY)) {}

  /// Moves to the next token, and returns what matters of the blanks before it.
  Gap skip_blanks(Spacing spacing) {
    Gap gap;
    for (; is_blank(peek()); ++at_) {
      gap = {gap.lines, gap.length + 1, (gap.digest ^ peek()) * 0x100000001b3};
      if (peek() != '\n') continue;
      ++line_;
      ++gap.lines;
      if (spacing == Spacing::lines) gap = {gap.lines};
    }
    return spacing == Spacing::any || (spacing == Spacing::lines && ended()) ? Gap() : gap;
  }
  bool ended() { return peek() == kEnd; }

  /// The current token's next byte, or kEnd.
  int next() { return is_blank(peek()) ? kEnd : peek(); }
  void advance() { ++at_; }
  std::int64_t line() const { return line_; }

  /// Reads on, until the token ends or has that size.
  std::string complete(std::string token, std::size_t size) {
    for (; next() != kEnd && token.size() < size; advance()) token += static_cast<char>(next());
    return token;
  }

 private:
  static bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  int peek() {
    if (at_ == size_) {
      size_ = sandbox::check(read(file_.get(), buffer_.data(), buffer_.size()), "read an output");
      at_ = 0;
    }
    return at_ == size_ ? kEnd : buffer_[at_];
  }

  sandbox::Fd file_;
  std::array<unsigned char, 1 << 15> buffer_{};
  std::size_t at_ = 0;
  std::size_t size_ = 0;
  std::int64_t line_ = 1;
};

/// The part of a token around position `at`.
std::string quote(const std::string& token, std::size_t at = 0) {
  const std::size_t from = at > 2 * kContext ? at - kContext : 0;
  return (from > 0 ? "'..." : "'") + excerpt(token.substr(from), at - from + kContext) + "'";
}

/// Decimal only: inf, nan and hexadecimal are text.
std::optional<long double> number_in(const std::string& token) {
  if (token.size() >= kMaxNumberBytes || token.find_first_not_of("0123456789+-.eE") != std::string::npos)
    return std::nullopt;
  char* end = nullptr;
  const long double value = std::strtold(token.c_str(), &end);
  return end != token.c_str() && *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool is_close(const std::string& expected, const std::string& found, const Comparison& rules) {
  const std::optional<long double> answer = number_in(expected);
  const std::optional<long double> output = number_in(found);
  if (!answer || !output) return false;
  const long double allowed =
      std::max<long double>(rules.absolute.value_or(0), rules.relative.value_or(0) * std::abs(*answer));
  // Decimals have no exact binary form, and a difference of just the tolerance must pass.
  return std::abs(*output - *answer) <= allowed * (1 + 1e-9L);
}

/// Reads one token of each. Returns how they differ, or nothing.
std::optional<std::string> compare_tokens(TokenStream& answer, TokenStream& output, const Comparison& rules) {
  const auto folded = [&](int byte) {
    return rules.ignore_case && byte >= 'A' && byte <= 'Z' ? byte + 'a' - 'A' : byte;
  };
  std::string common;
  for (; answer.next() != kEnd && folded(answer.next()) == folded(output.next());
       answer.advance(), output.advance()) {
    if (common.size() == 2 * kMaxNumberBytes) common.erase(0, kMaxNumberBytes);
    common += static_cast<char>(answer.next());
  }
  if (answer.next() == output.next()) return std::nullopt;
  const std::string expected = answer.complete(common, common.size() + kMaxNumberBytes);
  const std::string found = output.complete(common, common.size() + kMaxNumberBytes);
  if ((rules.absolute || rules.relative) && is_close(expected, found, rules)) return std::nullopt;
  return fmt::format("expected {}, found {}", quote(expected, common.size()), quote(found, common.size()));
}

}  // namespace

Comparison TokenChecker::comparison_for(const Strings& arguments) const {
  const Strings tolerances{"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"};
  Comparison rules = defaults_;
  Comparison given;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& flag = arguments[i];
    if (flag == "case_sensitive" || flag == "ignore_case") {
      rules.ignore_case = flag == "ignore_case";
    } else if (flag == "space_change_sensitive") {
      rules.spacing = Spacing::exact;
    } else if (contains(tolerances, flag)) {
      const std::optional<long double> value =
          ++i < arguments.size() ? number_in(arguments[i]) : std::nullopt;
      if (!value || *value < 0) throw InputError(flag + " needs a number after it, such as 1e-6");
      if (flag != tolerances[2]) given.absolute = static_cast<double>(*value);
      if (flag != tolerances[1]) given.relative = static_cast<double>(*value);
      rules.absolute = given.absolute;
      rules.relative = given.relative;
    } else {
      Strings known = tolerances;
      known.insert(known.end(), {"case_sensitive", "ignore_case", "space_change_sensitive"});
      throw InputError(fmt::format("unknown checker argument '{}'; {}", excerpt(flag), suggest(flag, known)));
    }
  }
  return rules;
}

CheckerResult TokenChecker::check(const CheckerFiles& files) const {
  const Comparison rules = comparison_for(files.arguments);
  TokenStream answer(files.answer);
  TokenStream output(files.output);
  const auto wrong = [](std::int64_t line, const std::string& what) {
    return CheckerResult{false, fmt::format("line {}: {}", line, what)};
  };
  for (bool first = true;; first = false) {
    const std::int64_t line = output.line();
    const Gap wanted = answer.skip_blanks(rules.spacing);
    const Gap given = output.skip_blanks(rules.spacing);
    if (output.ended() && !answer.ended()) {
      return wrong(answer.line(), fmt::format("expected {}, but {}", quote(answer.complete("", 2 * kContext)),
                                              first ? "nothing was printed" : "the output ended"));
    }
    if (answer.ended() && !output.ended()) {
      return wrong(output.line(),
                   "expected the end of the output, found " + quote(output.complete("", 2 * kContext)));
    }
    if (wanted.lines != given.lines) {
      return wrong(line,
                   fmt::format("expected {}, found {}", count_of(wanted.lines, "line break"), given.lines));
    }
    if (wanted != given) return wrong(line, "the spacing differs from the answer's");
    if (answer.ended()) return {.accepted = true};
    if (const auto difference = compare_tokens(answer, output, rules))
      return wrong(output.line(), *difference);
  }
}

std::map<std::string, Comparison> bundled_comparisons() {
  return {{"tokens", {}},
          {"caseless", {.ignore_case = true}},
          {"lines", {.spacing = Spacing::lines}},
          {"exact", {.spacing = Spacing::exact}},
          {"float", {.absolute = 1e-6, .relative = 1e-6}}};
}

}  // namespace grader
