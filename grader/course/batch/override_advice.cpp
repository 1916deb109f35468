

#include "course/batch/override_advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "io/json.h"

namespace grader {

std::string advice_to_settle(const std::string& student, const std::string& problem, const Strings& paths) {
  // A JSON string is a YAML string too.
  const auto in_quotes = [](const std::string& text) { return std::string(trim(json_text(text))); };
  const auto line = [&](const std::string& decision) {
    return fmt::format("\n  {}: {{problems: {{{}: {{{}}}}}}}", in_quotes(student), in_quotes(problem),
                       decision);
  };
  std::string advice = "to settle it, add a line like this under 'students:' in the overrides:";
  for (const std::string& path : std::span(paths).first(std::min<std::size_t>(paths.size(), 4)))
    advice += line("file: " + in_quotes(path));
  return advice + line("score: 0");
}

}  // namespace grader
