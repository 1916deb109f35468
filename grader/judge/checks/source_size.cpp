// The check that a submission's files are small enough.

#include <fmt/format.h>

#include <cstdint>
#include <string>

#include "core/bundled.h"
#include "core/problem.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/sources.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "plugin/registry.h"

namespace grader {
namespace {

Settings read_max_source_size(const Yaml& yaml, const Registry& /*registry*/) {
  return {{"max_bytes", {std::to_string(yaml["max"].size(1, kMaxSourceBytes))}}};
}

std::string find_excess_source(const CheckInput& input) {
  const std::int64_t max_bytes = std::stoll(input.settings.at("max_bytes").at(0));
  std::int64_t bytes = 0;
  for (const SourceFile& file : input.submission.files) bytes += std::ssize(file.text);
  return bytes <= max_bytes
             ? ""
             : fmt::format("this problem takes at most {} of source code", format_size(max_bytes));
}

const Bundled<CheckType> kSourceSizeCheck({.name = "source-size",
                                           .before_build = true,
                                           .keys = "max",
                                           .read = read_max_source_size,
                                           .find_fault = find_excess_source});

}  // namespace
}  // namespace grader
