// The check that a submission does without some of the library's functions.
#include <fmt/format.h>

#include <string>

#include "build/recipe.h"
#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "language/library_uses.h"
#include "plugin/registry.h"

namespace grader {

namespace {

Settings read_forbidden_names(const Yaml& yaml, const Registry& /*registry*/) {
  Strings names;
  for (const Yaml& item : yaml["names"].items()) {
    std::string name = replace_all(replace_all(trim(item.text()), "::", "."), "()", "");
    if (name.starts_with('.')) name.erase(0, 1);
    if (name.empty() || matches_any({"*[!a-z0-9_.]*", "*."}, name))
      item.expected("a name, such as sort or heapq.nlargest");
    names.push_back(name);
  }
  if (names.empty()) yaml["names"].expected("a list of names, such as [sort, sorted]");
  return {{"names", names}};
}

std::string find_forbidden_use(const CheckInput& input) {
  const Strings& names = input.settings.at("names");
  if (input.language().harnesses.contains("forbid"))
    return fault_by_harness(input, "forbid", {join(names, ",")});
  constexpr std::size_t kMaxShown = 10;
  Strings lines;
  for (const LibraryUse& use : library_uses(recipe_for(input.submission, input.problem.build).sources.files,
                                            names, input.language())) {
    if (lines.size() < kMaxShown)
      lines.push_back(fmt::format("{}:{}: {} is not allowed in this problem", use.file, use.line, use.name));
  }
  return join(lines, "\n");
}

const Bundled<CheckType> kForbidCheck(
    {.name = "forbid", .keys = "names", .read = read_forbidden_names, .find_fault = find_forbidden_use});

}  // namespace

}  // namespace grader
