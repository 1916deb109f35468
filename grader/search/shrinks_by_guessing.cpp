#include <algorithm>
#include <charconv>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/strings.h"
#include "search/shrinks.h"

namespace grader {
namespace {

using Lines = std::vector<Strings>;
using Edit = std::function<void(Lines&)>;

/// Counts are looked for in this many lines at the top, and words are cut from this many lines.
constexpr std::size_t kLinesSearched = 3;
constexpr std::size_t kLinesCut = 12;

std::optional<std::int64_t> integer_in(const std::string& word) {
  std::int64_t number = 0;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return std::to_string(number) == word ? std::optional(number) : std::nullopt;
}

class GuessingShrinker {
 public:
  explicit GuessingShrinker(const std::string& input)
      : lines_(std::make_shared<Lines>()), coarse_(input.size() > kSmallInputBytes) {
    for (const std::string& line : split(input.substr(0, input.find_last_not_of('\n') + 1), '\n'))
      lines_->push_back(split_words(line));
  }

  Shrinks list() {
    const Lines& lines = *lines_;
    for (const Span span : spans_to_try(std::ssize(lines), coarse_)) {
      add_cut(span, span.from, [=](Lines& changed) { erase_span(changed, span); });
    }
    for (std::size_t at = 0; at < std::min(lines.size(), kLinesCut); ++at) {
      const std::size_t words = lines[at].size();
      const std::size_t letters = words == 1 ? lines[at][0].size() : 0;
      // Lines of one shape are cut together, as the rows of a table.
      const auto is_alike = [=](const Strings& line) {
        return line.size() == words && (words != 1 || line[0].size() == letters);
      };
      if (at > 1 && is_alike(lines[at - 1])) continue;
      for (const Span span : spans_to_try(static_cast<std::int64_t>(std::max(words, letters)), coarse_)) {
        add_cut(span, static_cast<std::int64_t>(at), [=](Lines& changed) {
          for (std::size_t i = at; i < changed.size() && is_alike(changed[i]); ++i)
            words == 1 ? erase_span(changed[i][0], span) : erase_span(changed[i], span);
        });
      }
    }
    for (std::size_t line = 0; line < (coarse_ ? 1 : lines.size()); ++line) {
      for (std::size_t word = 0; word < std::min<std::size_t>(lines[line].size(), coarse_ ? 4 : 100);
           ++word) {
        for (const std::int64_t simpler : simpler_values(integer_in(lines[line][word]).value_or(0), 0)) {
          shrinks_.simplifications.push_back(
              edited([=](Lines& changed) { changed[line][word] = std::to_string(simpler); }));
        }
      }
    }
    return std::move(shrinks_);
  }

 private:
  LazyInput edited(const Edit& edit) const {
    return [original = lines_, edit] {
      Lines lines = *original;
      edit(lines);
      std::string text;
      for (const Strings& line : lines) text += join(line, " ") + "\n";
      return text;
    };
  }

  /// Once with each number above line `before` that could be the count lowered to match, and once as it is.
  void add_cut(Span span, std::int64_t before, const Edit& cut) {
    for (std::size_t line = 0; line < std::min<std::size_t>(before, kLinesSearched); ++line) {
      const Strings& words = (*lines_)[line];
      for (std::size_t word = 0; word < words.size() && words.size() <= 4; ++word) {
        const std::int64_t count = integer_in(words[word]).value_or(0);
        if (count < span.count) continue;
        shrinks_.cuts.push_back(edited([=](Lines& changed) {
          changed[line][word] = std::to_string(count - span.count);
          cut(changed);
        }));
      }
    }
    shrinks_.cuts.push_back(edited(cut));
  }

  std::shared_ptr<Lines> lines_;
  bool coarse_;
  Shrinks shrinks_;
};

}  // namespace

Shrinks shrinks_by_guessing(const std::string& input) {
  return GuessingShrinker(input).list();
}

}  // namespace grader
