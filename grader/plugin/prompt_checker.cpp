#include "plugin/prompt_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <set>
#include <vector>

#include "core/units.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {

namespace {

/// A number, or the words after the last prompt of a line that has none.
struct PrintedValue {
  std::string text;
  bool is_number = false;
  /// As the 2 in "Enter number 2:".
  bool is_in_prompt = false;
};

bool is_letter_or_digit(char each) {
  return std::isalnum(static_cast<unsigned char>(each)) != 0;
}

/// The length of the number that starts there, or 0.
std::size_t number_length(const std::string& line, std::size_t at) {
  if (at > 0 && is_letter_or_digit(line[at - 1]) &&
      (line[at] == '-' || std::isdigit(static_cast<unsigned char>(line[at - 1])) != 0))
    return 0;
  const std::size_t digit = at + (line[at] == '-' ? 1 : 0);
  if (std::isdigit(static_cast<unsigned char>(line[digit])) == 0) return 0;
  long double value = 0;
  const char* end = std::from_chars(&line[at], line.data() + line.size(), value).ptr;
  return end - &line[at] - (end[-1] == '.' ? 1 : 0);
}

std::vector<PrintedValue> values_in(const std::string& text) {
  std::vector<PrintedValue> values;
  for (const std::string& line : split(text, '\n')) {
    const std::size_t after_prompts = line.find_last_of(":?>=") + 1;
    const std::size_t last_question = line.find_last_of(":?");
    bool follows_words = false;
    bool has_number = false;
    for (std::size_t at = 0; at < line.size();) {
      const std::size_t length = number_length(line, at);
      const bool is_in_prompt = follows_words && last_question != std::string::npos && at < last_question;
      if (length > 0) values.push_back({line.substr(at, length), true, is_in_prompt});
      has_number |= length > 0 && !is_in_prompt;
      if (length == 0)
        follows_words = line[at] != ':' && line[at] != '?' &&
                        (follows_words || std::isalpha(static_cast<unsigned char>(line[at])) != 0);
      at += std::max<std::size_t>(length, 1);
    }
    std::string words = join(split_words(line.substr(after_prompts)), " ");
    words.erase(words.find_last_not_of(".!") + 1);
    if (!has_number && !words.empty()) values.push_back({words});
  }
  return values;
}

bool is_same_printed(const PrintedValue& wanted, const PrintedValue& given, const Comparison& rules) {
  if (wanted.is_number != given.is_number) return false;
  if (!wanted.is_number) return case_folded(wanted.text) == case_folded(given.text);
  if (wanted.text == given.text) return true;
  if (!contains(wanted.text + given.text, ".")) return false;
  const long double expected = std::strtold(wanted.text.c_str(), nullptr);
  const long double allowed =
      std::max<long double>(rules.absolute.value_or(0), rules.relative.value_or(0) * std::abs(expected));
  return std::abs(std::strtold(given.text.c_str(), nullptr) - expected) <= allowed;
}

}  // namespace

std::string fault_among_prompts(const std::string& input, const std::string& answer,
                                const std::string& output, const Comparison& rules) {
  std::vector<PrintedValue> wanted = values_in(answer);
  std::erase_if(wanted, [](const PrintedValue& value) { return value.is_in_prompt; });
  const bool has_numbers = std::ranges::any_of(wanted, &PrintedValue::is_number);
  std::multiset<long double> echoes;
  for (const PrintedValue& value : values_in(input)) {
    if (value.is_number) echoes.insert(std::strtold(value.text.c_str(), nullptr));
  }
  const auto largest_counter = static_cast<long double>(std::max<std::size_t>(split_words(input).size(), 10));

  // From the end, since prompts and echoes come before the results.
  std::vector<PrintedValue> given = values_in(output);
  for (bool is_last = true; !given.empty(); given.pop_back()) {
    const PrintedValue& value = given.back();
    const bool may_be_result = !value.is_in_prompt || !is_last;
    if (!wanted.empty() && may_be_result && is_same_printed(wanted.back(), value, rules)) {
      wanted.pop_back();
      is_last = false;
      continue;
    }
    if (!value.is_number && (wanted.empty() || wanted.back().is_number)) continue;
    const long double number = std::strtold(value.text.c_str(), nullptr);
    if (value.is_in_prompt && (is_last || wanted.empty() || std::abs(number) <= largest_counter)) continue;
    const auto echo = value.is_number && (!is_last || !has_numbers) ? echoes.find(number) : echoes.end();
    if (echo != echoes.end()) {
      echoes.erase(echo);
    } else if (wanted.empty()) {
      return fmt::format("found '{}', which is no part of the answer", excerpt(value.text));
    } else {
      return fmt::format("expected '{}', found '{}'", excerpt(wanted.back().text), excerpt(value.text));
    }
  }
  return wanted.empty() ? ""
                        : fmt::format("expected '{}', which was not printed", excerpt(wanted.back().text));
}

CheckerResult PromptChecker::check(const CheckerFiles& files) const {
  constexpr std::uintmax_t kSlackBytes = 1 * kMiB;
  if (fs::file_size(files.output) >
      kSlackBytes + 20 * (fs::file_size(files.input) + fs::file_size(files.answer)))
    return {false, "the output is far longer than prompts can explain"};
  const std::string fault =
      fault_among_prompts(read_own_file(files.input), read_own_file(files.answer),
                          read_own_file(files.output), TokenChecker().comparison_for(files.arguments));
  return {fault.empty(), fault};
}

}  // namespace grader
