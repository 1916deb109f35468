// Tries the ways in which the tests' lines could be single lines and repeated blocks, and keeps the one that
// leaves least unexplained.
#include "search/inference/format_inference.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "problem/input/decimal.h"
#include "problem/input/input_format.h"
#include "search/inference/column.h"
#include "search/inference/line_inference.h"
#include "search/inference/samples.h"
#include "search/records.h"

namespace grader {

namespace {

constexpr int kSentinelCost = 2;
constexpr int kUncountedRepeatCost = 4;
/// For a count that is the same in all tests, and so may be chance.
constexpr int kConstantCountCost = 1;
constexpr int kMaxCost = 40;
constexpr int kMaxDepth = 2;
/// Bounds the search, in words looked at.
constexpr std::int64_t kMaxWork = 4'000'000;

/// How many lines one round of a block has: `lines`, and as many more as a word of its first line says.
struct RoundShape {
  std::size_t lines = 1;
  std::optional<std::size_t> counting_word;

  /// Zero if no round starts there.
  std::size_t length_at(std::span<const InputLine> rest) const {
    if (rest.empty()) return 0;
    std::size_t length = lines;
    if (counting_word) {
      const Strings& words = rest.front().words;
      if (*counting_word >= words.size() || !is_digits(words[*counting_word]) ||
          words[*counting_word].size() > 7)
        return 0;
      length += std::stoul(words[*counting_word]);
    }
    return length <= rest.size() ? length : 0;
  }
};

const std::vector<RoundShape> kRoundShapes{{1}, {2}, {3}, {4}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {0, 0}};

/// Where a block ends: after a count of rounds, at a sentinel, or else with the sample.
struct BlockEnd {
  std::optional<LengthRule> count;
  std::optional<Strings> sentinel;
};

struct SplitBlock {
  InputSamples rounds;
  InputSamples rests;
  std::vector<std::int64_t> counts;
};

std::optional<SplitBlock> split_block(const InputSamples& samples, const BlockEnd& end,
                                      const RoundShape& shape) {
  SplitBlock block;
  for (const InputSample& sample : samples) {
    std::span<const InputLine> rest = sample.lines;
    std::int64_t count = 0;
    const auto is_over = [&] {
      if (end.count) return count == end.count->value(sample);
      return end.sentinel ? !rest.empty() && rest.front().words == *end.sentinel : rest.empty();
    };
    for (; !is_over(); ++count) {
      const std::size_t length = shape.length_at(rest);
      if (length == 0) return std::nullopt;
      block.rounds.push_back({rest.first(length), sample.integers, block.rests.size()});
      rest = rest.subspan(length);
    }
    block.rests.push_back({rest.subspan(end.sentinel ? 1 : 0), sample.integers, sample.owner});
    block.counts.push_back(count);
  }
  return block.rounds.empty() ? std::nullopt : std::optional(std::move(block));
}

/// Short lines that every sample has once.
std::vector<Strings> possible_sentinels(const InputSamples& samples) {
  constexpr std::size_t kLinesFromEnd = 3;
  std::vector<Strings> found;
  const std::span<const InputLine> lines = samples.front().lines;
  for (const InputLine& line : lines.last(std::min(kLinesFromEnd, lines.size()))) {
    const auto has_it = [&](const InputSample& sample) {
      return std::ranges::count(sample.lines, line.words, &InputLine::words) > 0;
    };
    if (samples.size() > 1 && !line.words.empty() && line.words.size() <= 4 &&
        !quoted_word(join(line.words, " ")).empty() && std::ranges::all_of(samples, has_it))
      found.push_back(line.words);
  }
  return found;
}

std::string indented_block(const std::string& text) {
  return "  " + replace_all(trim(text), "\n", "\n  ") + "\n";
}

class BlockInference {
 public:
  /// Nothing unless a guess costs less than `limit`.
  std::optional<Guess> infer(const InputSamples& samples, Vocabulary& names, int depth, int limit) {
    if (limit <= 0) return std::nullopt;
    if (std::ranges::all_of(samples, [](const InputSample& sample) { return sample.lines.empty(); }))
      return Guess();
    std::optional<Guess> best;
    Vocabulary best_names;
    const auto go_on = [&](const Guess& first, const InputSamples& rests, Vocabulary later) {
      const std::optional<Guess> rest = infer(rests, later, depth, limit - first.cost);
      if (!rest) return;
      best = {first.text + rest->text, first.cost + rest->cost, first.round_orders + rest->round_orders};
      best_names = std::move(later);
      limit = best->cost;
    };
    const auto try_blocks = [&](const BlockEnd& end) {
      for (const RoundShape& shape : kRoundShapes) {
        if (depth == kMaxDepth || (shape.counting_word && depth + 1 == kMaxDepth) || work_ > kMaxWork) return;
        const std::optional<SplitBlock> block = split_block(samples, end, shape);
        Vocabulary later = names;
        if (const std::optional<Guess> guess =
                block ? infer_repeat(*block, end, later, depth, limit) : std::nullopt)
          go_on(*guess, block->rests, std::move(later));
      }
    };

    for (const LengthRule& rule : length_rules(samples)) try_blocks({.count = rule});
    if (may_take_line(samples)) {
      InputSamples rests = samples;
      Vocabulary later = names;
      const Guess line = infer_line(rests, later);
      go_on(line, rests, std::move(later));
    }
    for (const Strings& sentinel : possible_sentinels(samples)) try_blocks({.sentinel = sentinel});
    try_blocks({});
    if (best) names = std::move(best_names);
    return best;
  }

 private:
  /// Only a last line may be missing from some samples, as an empty array's is.
  bool may_take_line(const InputSamples& samples) {
    std::size_t fewest = SIZE_MAX;
    std::size_t most = 0;
    for (const InputSample& sample : samples) {
      fewest = std::min(fewest, sample.lines.size());
      most = std::max(most, sample.lines.size());
      work_ += sample.lines.empty() ? 1 : 1 + std::ssize(sample.lines.front().words);
    }
    return work_ <= kMaxWork && (fewest > 0 || most == 1);
  }

  std::optional<Guess> infer_repeat(const SplitBlock& block, const BlockEnd& end, Vocabulary& names,
                                    int depth, int limit) {
    const auto [fewest, most] = std::ranges::minmax(block.counts);
    if (most < 2 && !end.count) return std::nullopt;
    int cost = end.sentinel ? kSentinelCost : kUncountedRepeatCost;
    if (end.count) cost = fewest == most ? kConstantCountCost : 0;
    const std::size_t outer_integers = names.integers.size();
    const std::optional<Guess> body = infer(block.rounds, names, depth + 1, limit - cost);
    if (!body) return std::nullopt;
    names.integers.resize(outer_integers);
    return Guess{
        fmt::format("repeat {}{}{}:\n{}", end.count ? end.count->text(names) : range_of_lengths(block.counts),
                    end.sentinel ? " until " + quoted_word(join(*end.sentinel, " ")) : "", body->round_orders,
                    indented_block(body->text)),
        cost + body->cost};
  }

  std::int64_t work_ = 0;
};

bool fits_all(const std::string& description, const Strings& inputs) {
  try {
    const InputFormat format = parse_input_format(description);
    for (const std::string& input : inputs) read_input(format, input);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// Lets counts that are always large go lower, and notes graphs that are always connected.
std::string refined(std::string description, const Vocabulary& names, const Strings& inputs) {
  const InputFormat format = parse_input_format(description);
  for (const std::string& name : names.taken) {
    const Strings words = split_words(replace_all(description, "(", " "));
    const auto field = std::ranges::find(words, name + ":");
    if (field == words.end() || !sets_a_length(format, name)) continue;
    const std::string& range = *(field + 1);
    const std::optional<std::int64_t> least = scaled_number(range.substr(0, range.find("..")), 0);
    if (!least || *least <= kLongestKeptMinimum || !contains(range, "..")) continue;
    description = replace_all("\n" + description, fmt::format("{}: {}..", name, *least),
                              fmt::format("{}: {}..", name, kLoweredLength))
                      .substr(1);
  }
  Strings lines = split(description, '\n');
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    const Strings words = split_words(lines[i]);
    // The ends of an edge are bounded by the number of vertices.
    const bool may_be_graph =
        words.size() > 1 && words[0] == "repeat" && lines[i].ends_with(':') &&
        std::ranges::any_of(names.integers, [&](const std::string& name) {
          return contains_any(lines[i + 1], {".." + name, " " + name + ")", " " + name + "-1)"});
        });
    if (!may_be_graph) continue;
    const std::string plain = lines[i];
    lines[i].insert(plain.find_first_of(" :", plain.find("repeat ") + std::strlen("repeat ")), " connected");
    if (!fits_all(join(lines, "\n"), inputs)) lines[i] = plain;
  }
  return join(lines, "\n");
}

std::string ending_of(const Strings& inputs) {
  std::set<bool> has_newline;
  for (const std::string& input : inputs) {
    if (!input.empty()) has_newline.insert(input.ends_with('\n'));
  }
  if (!has_newline.contains(false)) return "";
  return has_newline.size() == 1 ? "no final newline\n" : "optional final newline\n";
}

}  // namespace

std::string infer_input_format(const Strings& inputs) {
  if (std::ranges::all_of(inputs, [](const std::string& input) { return trim(input).empty(); })) return "";
  std::vector<std::vector<InputLine>> lines(inputs.size());
  InputSamples samples;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (std::string_view rest = inputs[i]; !trim(rest).empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      lines[i].push_back({line, split_words(line)});
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    }
    samples.push_back({.lines = lines[i], .owner = i});
  }
  Vocabulary names;
  const std::optional<Guess> guess = BlockInference().infer(samples, names, 0, kMaxCost);
  if (guess && fits_all(guess->text, inputs)) return refined(guess->text, names, inputs) + ending_of(inputs);

  const SplitBlock block = split_block(samples, {}, {}).value();
  const std::string any_lines =
      fmt::format("repeat {}:\n  {}\n{}", range_of_lengths(block.counts),
                  infer_text_line(block.rounds, names = {}).text, ending_of(inputs));
  return fits_all(any_lines, inputs) ? any_lines : "";
}

Strings inputs_to_learn_from(const Problem& problem) {
  constexpr std::uintmax_t kMaxLearntBytes = 1 * kMiB;
  std::vector<std::pair<std::uintmax_t, const TestCase*>> by_size;
  by_size.reserve(problem.tests.size());
  for (const TestCase& test : problem.tests) by_size.emplace_back(fs::file_size(test.input.path), &test);
  std::ranges::sort(by_size);
  Strings inputs;
  std::uintmax_t total = 0;
  for (const auto& [size, test] : by_size) {
    total += size;
    if (total <= kMaxLearntBytes) inputs.push_back(read_own_file(test->input.path));
  }
  return inputs;
}

}  // namespace grader
