#include "judge/aggregator.h"

#include <fmt/format.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "build/builder.h"
#include "build/program.h"
#include "build/runner.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {

namespace {

std::string_view package_code(Verdict verdict) {
  if (verdict == Verdict::accepted || verdict == Verdict::time_limit) return code_of(verdict);
  return verdict == Verdict::runtime_error || verdict == Verdict::memory_limit ? "RTE" : "WA";
}

}  // namespace

Aggregate aggregator_of(const Problem& problem, Builder& builder, const Runner& runner) {
  return [&](const Group& group, const std::vector<Earned>& members) -> Earned {
    std::string lines;
    for (const Earned& member : members)
      lines += fmt::format("{} {}\n", package_code(member.verdict), member.score);
    const TemporaryFile input = runner.temporary();
    write_file(input.path(), lines);
    const Program program = builder.build_tool({problem.aggregator.value()}, "package's grader");
    sandbox::Command command = program.command(problem.checking.limits, group.aggregator_arguments.value());
    command.input = input.path();
    const Runner::Captured run = runner.capture(command);
    if (!run.failure.empty()) throw std::runtime_error("the package's grader " + run.failure);
    const Strings words = split_words(run.output);
    const std::optional<double> score = words.size() == 2 ? parse_number(words[1]) : std::nullopt;
    if (!score || !contains(Strings{"AC", "WA", "TLE", "RTE"}, words[0]) ||
        (words[0] == "AC" && *score > group.points + 1e-6))
      throw std::runtime_error("the package's grader printed '" + excerpt(run.output) +
                               "', and not a verdict with a score in the range");
    return words[0] == "AC" ? Earned{Verdict::accepted, *score}
                            : Earned{verdict_from_code(words[0]).value_or(Verdict::runtime_error)};
  };
}

}  // namespace grader
