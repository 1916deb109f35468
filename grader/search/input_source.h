#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "build/builder.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "problem/input/input_format.h"
#include "search/random.h"
#include "search/shrinks.h"

namespace grader {

/// Where a search gets new inputs: a problem's input format, or else its generator. Thread-safe.
/// What it gives has not been validated, and an empty input stands for none.
class InputSource {
 public:
  /// Keeps a reference to `settings`.
  InputSource(const SearchSettings& settings, Builder& builder, const Runner& runner);

  bool can_draw() const { return format_ || generator_; }
  /// Guessed shrinks are of use only where a validator sorts them out.
  bool can_shrink() const { return format_ || !settings_.validators.empty(); }

  std::string draw(Random& random, std::int64_t size) const;
  /// Like `input`, with a few changes and perhaps a little shorter.
  std::string vary(const std::string& input, Random& random) const;
  Shrinks shrinks_of(const std::string& input) const;
  /// How much there is for a person to trace: its cells, or about its words.
  std::int64_t weight_of(const std::string& input) const;

 private:
  Strings arguments_for(Random& random, std::int64_t size) const;

  const Runner& runner_;
  const SearchSettings& settings_;
  std::optional<InputFormat> format_;
  std::optional<Program> generator_;
};

}  // namespace grader
