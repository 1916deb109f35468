#include "plugin/prompt_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <map>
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

/// Those of `marks` that the input lacks. One that it has may be a part of the answer, as when a text is
/// echoed or enciphered.
std::string marks_besides(std::string marks, const std::string& input) {
  std::erase_if(marks, [&](char mark) { return input.find(mark) != std::string::npos; });
  return marks;
}

std::vector<PrintedValue> values_in(const std::string& text, const std::string& input) {
  std::vector<PrintedValue> values;
  const std::string endings = marks_besides(".!", input);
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
    words.erase(words.find_last_not_of(endings) + 1);
    if (!has_number && !words.empty()) values.push_back({words});
  }
  return values;
}

bool is_same_printed(const PrintedValue& wanted, const PrintedValue& given, const Comparison& rules) {
  if (wanted.is_number != given.is_number) return false;
  if (!wanted.is_number)
    return rules.ignore_case ? case_folded(wanted.text) == case_folded(given.text)
                             : wanted.text == given.text;
  if (wanted.text == given.text) return true;
  if (!contains(wanted.text + given.text, ".")) return false;
  const long double expected = std::strtold(wanted.text.c_str(), nullptr);
  const long double allowed =
      std::max<long double>(rules.absolute.value_or(0), rules.relative.value_or(0) * std::abs(expected));
  return std::abs(std::strtold(given.text.c_str(), nullptr) - expected) <= allowed;
}

/// Begins an argument that names a word of the answers' wording, and one that differs among them.
constexpr std::string_view kWording = "wording=";
constexpr std::string_view kAnswerWord = "answer_word=";

/// The runs of letters after the last prompt, in the lines that have a digit.
Strings words_beside_numbers(const std::string& text) {
  Strings words;
  for (std::string line : split(text, '\n')) {
    line.erase(0, line.find_last_of(":?>=") + 1);
    if (line.find_first_of("0123456789") == std::string::npos) continue;
    std::ranges::replace_if(
        line, [](unsigned char each) { return each < 0x80 && std::isalpha(each) == 0; }, ' ');
    words = concatenated(std::move(words), split_words(line));
  }
  return words;
}

bool only_echoes_numbers(const std::string& input, const std::string& answer) {
  const std::vector<PrintedValue> given = values_in(input, input);
  return std::ranges::all_of(values_in(answer, input), [&](const PrintedValue& value) {
    return !value.is_number || value.is_in_prompt ||
           std::ranges::count(given, value.text, &PrintedValue::text) > 0;
  });
}

/// For a problem whose answers lie in words, as "7 is not prime" does. `arguments` are those of learn_from.
std::string fault_in_words(const std::string& answer, const std::string& output, const Strings& arguments,
                           const Comparison& rules) {
  const auto same_case = [&](const std::string& word) {
    return rules.ignore_case ? case_folded(word) : word;
  };
  Strings wanted = words_beside_numbers(answer);
  std::erase_if(wanted,
                [&](const std::string& word) { return contains(arguments, std::string(kWording) + word); });
  Strings printed = words_beside_numbers(output);
  std::erase_if(printed, [&](const std::string& word) {
    return !contains(arguments, std::string(kAnswerWord) + word) &&
           std::ranges::count(wanted, case_folded(word), case_folded) == 0;
  });
  if (std::ranges::equal(wanted, printed, {}, same_case, same_case)) return "";
  return fmt::format("expected the words '{}', found '{}'", excerpt(join(wanted, " ")),
                     excerpt(join(printed, " ")));
}

}  // namespace

std::string fault_among_prompts(const std::string& input, const std::string& answer,
                                const std::string& output, const Comparison& rules) {
  std::vector<PrintedValue> wanted = values_in(answer, input);
  std::erase_if(wanted, [](const PrintedValue& value) { return value.is_in_prompt; });
  const bool has_numbers = std::ranges::any_of(wanted, &PrintedValue::is_number);
  std::multiset<long double> echoes;
  for (const PrintedValue& value : values_in(input, input)) {
    if (value.is_number) echoes.insert(std::strtold(value.text.c_str(), nullptr));
  }
  const auto largest_counter = static_cast<long double>(std::max<std::size_t>(split_words(input).size(), 10));

  // From the end, since prompts and echoes come before the results.
  std::vector<PrintedValue> given = values_in(output, input);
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
  Strings options = files.arguments;
  std::erase_if(options, [](const std::string& each) {
    return each.starts_with(kWording) || each.starts_with(kAnswerWord);
  });
  const Comparison rules = TokenChecker().comparison_for(options);
  const std::string answer = read_own_file(files.answer);
  const std::string output = read_own_file(files.output);
  std::string fault = fault_among_prompts(read_own_file(files.input), answer, output, rules);
  if (fault.empty() && options.size() < files.arguments.size())
    fault = fault_in_words(answer, output, files.arguments, rules);
  return {fault.empty(), fault};
}

Strings PromptChecker::learn_from(const std::vector<CheckerFiles>& tests) const {
  constexpr std::uintmax_t kMaxBytes = 16 * kKiB;
  constexpr std::size_t kMaxWords = 500;
  std::map<std::string, std::size_t> answers_with_word;
  std::size_t answers = 0;
  for (const CheckerFiles& test : tests) {
    if (fs::file_size(test.input) + fs::file_size(test.answer) > kMaxBytes) continue;
    const std::string answer = read_own_file(test.answer);
    // Where a number says more than the input does, it is the answer, and any words are wording.
    if (!only_echoes_numbers(read_own_file(test.input), answer)) return {};
    const Strings words = words_beside_numbers(answer);
    for (const std::string& word : std::set(words.begin(), words.end())) ++answers_with_word[word];
    ++answers;
  }
  Strings arguments;
  for (const auto& [word, count] : answers_with_word) {
    if (count == answers || arguments.size() < kMaxWords)
      arguments.push_back(std::string(count == answers ? kWording : kAnswerWord) + word);
  }
  return contains(join(arguments, " "), kAnswerWord) ? arguments : Strings();
}

}  // namespace grader
