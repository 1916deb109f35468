#include "search/generated_inputs.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "search/random.h"
#include "search/shrinks.h"

namespace grader {

namespace {

class GeneratedInputs : public InputSource {
 public:
  GeneratedInputs(const SearchSettings& settings, Builder& builder, const Runner& runner)
      : runner_(runner),
        settings_(settings),
        generator_(builder.build_tool({settings.generator.value()}, "generator")) {}

  bool can_draw() const override { return true; }
  /// Guessed shrinks are of use only where a validator sorts them out.
  bool can_shrink() const override { return !settings_.validators.empty(); }

  std::string draw(Random& random, std::int64_t size) const override {
    const std::int64_t room = std::min<std::int64_t>(4 * kKiB + 64 * size * size, 16 * kMiB);
    const Limits limits =
        generator_.language->limits_for({Milliseconds(250), kToolLimits.memory_bytes, room});
    return plain_text(runner_.capture(generator_.command(limits, arguments_for(random, size))).output);
  }

  Shrinks shrinks_of(const std::string& input) const override {
    return can_shrink() ? shrinks_by_guessing(input) : Shrinks();
  }

 private:
  Strings arguments_for(Random& random, std::int64_t size) const {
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

  const Runner& runner_;
  const SearchSettings& settings_;
  Program generator_;
};

}  // namespace

std::unique_ptr<InputSource> generated_inputs(const SearchSettings& settings, Builder& builder,
                                              const Runner& runner) {
  return std::make_unique<GeneratedInputs>(settings, builder, runner);
}

}  // namespace grader
