#include "search/inference/line_inference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "search/inference/column.h"

namespace grader {

namespace {

// What a guess costs beyond its line.
constexpr int kMixedColumnCost = 3;
constexpr int kFreeLengthCost = 3;
constexpr int kTextCost = 5;

/// More words than this on a line are an array, not fields of their own.
constexpr std::size_t kMaxFieldsInLine = 6;
constexpr std::size_t kMaxFieldsBeforeArray = 3;
constexpr std::size_t kMaxCommands = 12;

const InputLine& first_line_of(const InputSample& sample) {
  static const InputLine kEmpty;
  return sample.lines.empty() ? kEmpty : sample.lines.front();
}

/// One attempt at a line, from left to right.
class LineInference {
 public:
  LineInference(InputSamples samples, Vocabulary names)
      : samples_(std::move(samples)), names_(std::move(names)) {}

  /// From the word at `from`. Nothing if the lines have no shape but that of a text.
  std::optional<LineInference> fields_from(std::size_t from) const {
    LineInference line = *this;
    line.at_ = from;
    const auto [fewest, most] = std::ranges::minmax(line.words_left());
    if (std::optional<LineInference> counted = line.with_counted_array(fewest, most)) return counted;
    if (fewest == most && most <= static_cast<std::int64_t>(kMaxFieldsInLine)) {
      for (std::int64_t i = 0; i < most; ++i) line.take_single();
      return line;
    }
    if (LineInference ended = line; ended.take_array_with_sentinel()) return ended;
    if (LineInference chain = line; chain.take_chain()) return chain;
    line.guess_.cost += fewest == most ? 0 : kFreeLengthCost;
    // A word may come before the numbers, as a name does before marks.
    if (fewest > 0 && !line.column_at(line.at_).is_numeric() && line.rest(1, 0).is_numeric())
      line.take_single();
    const Column items = line.rest(0, 0);
    if (!items.is_numeric() && items.type() != Column::Type::listed_word) return std::nullopt;
    line.take_array(range_of_lengths(line.words_left()), items, "");
    return line;
  }

  Guess guess() const { return {join(fields_, ", "), guess_.cost, guess_.round_orders}; }
  InputSamples& samples() { return samples_; }
  Vocabulary& names() { return names_; }

 private:
  const Strings& words_of(std::size_t sample) const { return first_line_of(samples_[sample]).words; }

  std::vector<std::int64_t> words_left() const {
    std::vector<std::int64_t> counts;
    counts.reserve(samples_.size());
    for (std::size_t i = 0; i < samples_.size(); ++i)
      counts.push_back(std::ssize(words_of(i)) - static_cast<std::int64_t>(at_));
    return counts;
  }

  Column column_at(std::size_t place) const {
    Column column(samples_);
    for (std::size_t i = 0; i < samples_.size(); ++i) column.add(words_of(i)[place], i, samples_[i].owner);
    column.settle(names_);
    return column;
  }

  /// Every `step`th of the words that are left, without some at the start and at the end.
  Column rest(std::size_t skipped, std::size_t spared, std::size_t step = 1) const {
    Column column(samples_);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      for (std::size_t place = at_ + skipped; place + spared < words_of(i).size(); place += step)
        column.add(words_of(i)[place], i, i);
    }
    column.settle(names_);
    return column;
  }

  std::string name_for(const Column& column) {
    if (column.type() == Column::Type::integer) return names_.new_integer_name();
    return names_.new_name(column.type() == Column::Type::real ? "x" : "word");
  }

  static std::string orders_by(const Column& column, const std::string& name) {
    std::string text;
    for (const std::string& order : column.orders())
      text += fmt::format(" {}{} {}", order, order == "distinct" ? "" : " by", name);
    return text;
  }

  void take_single() {
    const Column column = column_at(at_++);
    const std::string name = name_for(column);
    fields_.push_back(name + ": " + column.describe(names_, follows_integer_));
    guess_.cost += column.is_mixed() ? kMixedColumnCost : 0;
    guess_.round_orders += orders_by(column, name);
    follows_integer_ = column.type() == Column::Type::integer;
    if (!follows_integer_) return;
    names_.integers.push_back(name);
    for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i].integers.push_back(column.integer_at(i));
  }

  void take_array(const std::string& length, const Column& items, const std::string& until) {
    guess_.cost += items.is_mixed() ? kMixedColumnCost : 0;
    const std::string values = items.describe(names_, false);
    if (items.type() == Column::Type::string) {
      const std::string name = name_for(items);
      fields_.push_back(
          fmt::format("repeat {}{} ({}: {}){}", length, until, name, values, orders_by(items, name)));
      return;
    }
    std::string orders;
    for (const std::string& order : items.orders()) orders += " " + order;
    fields_.push_back(
        fmt::format("{}: array {} of {}{}{}", names_.new_name("items"), length, values, orders, until));
  }

  std::optional<LineInference> with_counted_array(std::int64_t fewest, std::int64_t most) const {
    LineInference line = *this;
    for (std::int64_t singles = 0; singles <= std::min<std::int64_t>(fewest, kMaxFieldsBeforeArray);
         ++singles) {
      if (singles > 0) line.take_single();
      // On a short line of fixed length, a number that equals the count of the others is chance.
      const bool is_repeated = samples_.size() > 1 && samples_[0].owner == samples_[1].owner;
      if (fewest == most && most - singles < (is_repeated ? 4 : 2 + std::min<std::int64_t>(singles, 1)))
        break;
      const std::string length = rule_for_lengths(line.words_left(), line.samples_, line.names_);
      if (length.empty()) continue;
      const Column items = line.rest(0, 0);
      if (fewest == most && items.is_mixed()) break;
      line.take_array(length, items, "");
      return line;
    }
    return std::nullopt;
  }

  bool take_array_with_sentinel() {
    std::vector<std::int64_t> lengths = words_left();
    if (samples_.size() < 2 || std::ranges::min(lengths) == 0) return false;
    const std::string& last = words_of(0).back();
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      const Strings& words = words_of(i);
      if (std::find(words.begin() + static_cast<std::ptrdiff_t>(at_), words.end(), last) != words.end() - 1)
        return false;
      --lengths[i];
    }
    if (quoted_word(last).empty()) return false;
    take_array(range_of_lengths(lengths), rest(0, 1), " until " + quoted_word(last));
    return true;
  }

  /// Numbers with operators between them: 9 - 3 + 2.
  bool take_chain() {
    std::vector<std::int64_t> links = words_left();
    for (std::int64_t& count : links) {
      if (count % 2 == 0) return false;
      count /= 2;
    }
    const Column operators = rest(1, 0, 2);
    if (!rest(0, 0, 2).is_numeric() || operators.type() != Column::Type::listed_word) return false;
    // All the operands are taken to have one range.
    const Column operands = rest(0, 0, 2);
    const std::string values = operands.describe(names_, false);
    const std::string first = name_for(operands);
    fields_.push_back(fmt::format("{}: {}, repeat {} ({}: {}, {}: {})", first, values,
                                  range_of_lengths(links), names_.new_name("operator"),
                                  operators.describe(names_, false), name_for(operands), values));
    return true;
  }

  InputSamples samples_;
  Vocabulary names_;
  std::size_t at_ = 0;
  bool follows_integer_ = false;
  Strings fields_;
  Guess guess_;
};

/// For lines whose first word decides what follows.
std::optional<Guess> infer_commands(const InputSamples& samples, Vocabulary& names) {
  std::map<std::string, InputSamples> by_command;
  std::set<std::string> shapes;
  bool has_numbers = false;
  for (const InputSample& sample : samples) {
    const Strings& words = first_line_of(sample).words;
    if (words.empty() || quoted_word(words[0]).empty() || by_command.size() > kMaxCommands)
      return std::nullopt;
    by_command[words[0]].push_back(sample);
    has_numbers = has_numbers || parse_number(words[0]);
    std::string shape;
    for (std::size_t i = 1; i < words.size() && i <= kMaxFieldsInLine; ++i)
      shape += parse_number(words[i]) ? '0' : 'a';
    shapes.insert(shape);
  }
  if (by_command.size() < 2 || shapes.size() < 2 ||
      2 * samples.size() < (has_numbers ? 4 : 3) * by_command.size())
    return std::nullopt;

  Guess guess{"either:", 1};
  Vocabulary all_names = names;
  for (const auto& [command, lines] : by_command) {
    std::optional<LineInference> line = LineInference(lines, all_names).fields_from(1);
    if (has_numbers && (!line || line->guess().cost > 0 || command.size() > 1)) return std::nullopt;
    std::string fields;
    if (line) {
      fields = line->guess().text;
      guess.cost = std::max(guess.cost, 1 + line->guess().cost);
      all_names.taken = line->names().taken;
    } else {
      std::vector<std::string_view> texts;
      std::vector<std::int64_t> lengths;
      for (const InputSample& each : lines)
        lengths.push_back(count_characters(
            texts.emplace_back(trim(trim(first_line_of(each).text).substr(command.size())))));
      fields = fmt::format("{}: text {} of {}", all_names.new_name("line"), range_of_lengths(lengths),
                           describe_letters(texts));
      guess.cost = kTextCost - 1;
    }
    guess.text += fmt::format("\n  {}{}{}", quoted_word(command), fields.empty() ? "" : ", ", fields);
  }
  names = std::move(all_names);
  return guess;
}

}  // namespace

Guess infer_text_line(const InputSamples& samples, Vocabulary& names) {
  std::vector<std::string_view> texts;
  std::vector<std::int64_t> lengths;
  for (const InputSample& sample : samples)
    lengths.push_back(count_characters(texts.emplace_back(first_line_of(sample).text)));
  const std::string rule = rule_for_lengths(lengths, samples, names);
  return {fmt::format("{}: text {} of {}", names.new_name("line"),
                      rule.empty() ? range_of_lengths(lengths) : rule, describe_letters(texts)),
          kTextCost};
}

Guess infer_line(InputSamples& samples, Vocabulary& names) {
  std::optional<LineInference> fields = LineInference(samples, names).fields_from(0);
  const int cost_of_fields = fields ? fields->guess().cost : kTextCost + 1;
  Vocabulary with_commands = names;
  const std::optional<Guess> commands =
      cost_of_fields > 0 ? infer_commands(samples, with_commands) : std::nullopt;
  Guess guess;
  if (commands && commands->cost <= cost_of_fields) {
    guess = *commands;
    names = std::move(with_commands);
  } else if (fields) {
    guess = fields->guess();
    samples = std::move(fields->samples());
    names = std::move(fields->names());
  } else {
    guess = infer_text_line(samples, names);
  }
  if (guess.text.empty()) guess.text = "empty line";
  guess.text += "\n";
  // A line that some samples lack is likelier one of a repeated block, unless a count explains it.
  const bool is_missing =
      std::ranges::any_of(samples, [](const InputSample& sample) { return sample.lines.empty(); });
  guess.cost += is_missing && guess.cost > 0 ? 2 : 1;
  for (InputSample& sample : samples) sample.lines = sample.lines.subspan(sample.lines.empty() ? 0 : 1);
  return guess;
}

}  // namespace grader
