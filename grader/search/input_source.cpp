#include "search/input_source.h"

#include <algorithm>
#include <vector>

#include "core/error.h"
#include "io/text.h"
#include "search/records.h"

namespace grader {

InputSource::InputSource(const SearchSettings& settings, Builder& builder, const Runner& runner)
    : runner_(runner), settings_(settings) {
  if (!settings.input_format.empty()) {
    format_ = parse_input_format(settings.input_format);
  } else if (settings.generator) {
    generator_ = builder.build_tool({*settings.generator}, "generator");
  }
}

Strings InputSource::arguments_for(Random& random, std::int64_t size) const {
  Strings arguments =
      settings_.generator_arguments.at(random.index_below(settings_.generator_arguments.size()));
  const bool is_template = contains_any(join(arguments, " "), {"{seed}", "{size}"});
  // Any number may be a seed, which should take many values. But a size that grows could leave the
  // problem's bounds, and only a validator would notice.
  const bool may_grow = !settings_.validators.empty();
  for (std::string& word : arguments) {
    const std::string seed = std::to_string(random.between(1, 1'000'000));
    if (is_template) {
      word = replace_all(replace_all(word, "{seed}", seed), "{size}",
                         std::to_string(random.between(1, size + 1)));
      continue;
    }
    const std::size_t digits = word.find('=') + 1;
    const std::optional<double> number = parse_number(word.substr(digits));
    if (!number || *number < 1 || *number > 1e18 ||
        word.find_first_not_of("0123456789", digits) != std::string::npos)
      continue;
    const auto given = static_cast<std::int64_t>(*number);
    std::int64_t top = random.percent(80) ? std::min(given, size + 1) : given;
    if (may_grow && random.percent(25)) top = random.percent(50) ? size + 1 : 1000;
    word = word.substr(0, digits) + std::to_string(random.between(1, top));
  }
  return arguments;
}

std::string InputSource::draw(Random& random, std::int64_t size) const {
  if (format_) {
    const Record record = random_record(*format_, random, size);
    return record.empty() ? "" : write_input(*format_, record);
  }
  if (!generator_) return "";
  const std::int64_t room = std::min<std::int64_t>(4 * kKiB + 64 * size * size, 16 * kMiB);
  const Limits limits = generator_->language->limits_for({Milliseconds(250), kToolLimits.memory_bytes, room});
  return plain_text(runner_.capture(generator_->command(limits, arguments_for(random, size))).output);
}

std::string InputSource::vary(const std::string& input, Random& random) const {
  if (!format_) return "";
  const std::vector<LazyInput> cuts = shrinks_of(input).cuts;
  try {
    // The later cuts are the gentler ones.
    Record record = read_input(
        *format_, cuts.empty() || random.percent(30)
                      ? input
                      : cuts[cuts.size() - 1 - random.index_below(cuts.size() / 2 + 1) % cuts.size()]());
    grader::vary(*format_, record, random);
    return write_input(*format_, record);
  } catch (const InputError&) {
    return "";
  }
}

Shrinks InputSource::shrinks_of(const std::string& input) const {
  try {
    if (format_) return shrinks_by_format(*format_, input);
  } catch (const InputError&) {
    return {};  // a test that breaks the format, which `verify` reports
  }
  return can_shrink() ? shrinks_by_guessing(input) : Shrinks();
}

std::int64_t InputSource::weight_of(const std::string& input) const {
  try {
    if (format_) return cells_in(read_input(*format_, input));
  } catch (const InputError&) {
    return std::ssize(input);
  }
  return (std::ssize(input) + 1) / 2;
}

}  // namespace grader
