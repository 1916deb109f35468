#include "diagnosis/dialogue.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "core/strings.h"

namespace grader {

Dialogue::Dialogue(const std::string& input, const std::string& output, const Run& run) {
  std::size_t shown = 0;
  for (std::size_t at = 0; at < input.size(); at += typed_.back().size()) {
    typed_.push_back(input.substr(at, std::min(input.find('\n', at), input.size()) + 1 - at));
    const bool prompts = at == 0 || !printed_[0].empty();
    const std::string before = prompts ? run(input.substr(0, at)) : "";
    const std::size_t common =
        std::max<std::size_t>(shown, std::ranges::mismatch(output, before).in1 - output.begin());
    printed_.push_back(output.substr(shown, common - shown));
    shown = common;
  }
  printed_.push_back(output.substr(shown));
}

bool Dialogue::may_prompt(const std::string& input, const std::string& output) {
  constexpr std::ptrdiff_t kMaxTypedLines = 12;
  const std::string first_line = output.substr(0, output.find('\n'));
  const auto is_letter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; };
  return !trim(input).empty() && std::ranges::count(input, '\n') <= kMaxTypedLines &&
         (std::ranges::any_of(first_line, is_letter) || contains_any(first_line, {">", "?"}));
}

std::string Dialogue::text() const {
  if (trim(printed_[0]).empty()) return "";
  std::string text;
  for (std::size_t i = 0; i < typed_.size(); ++i)
    text += printed_[i] + typed_[i] + (typed_[i].ends_with('\n') ? "" : "\n");
  return text + printed_.back();
}

std::string Dialogue::without_prompts() const {
  std::string text;
  for (std::size_t i = 0; i < typed_.size(); ++i) {
    const std::string& part = printed_[i];
    if (part.size() > 1) text += part.substr(0, part.rfind('\n', part.size() - 2) + 1);
  }
  return text + printed_.back();
}

}  // namespace grader
