// The check that a submission is in one of some languages.

#include <string>

#include "core/bundled.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/yaml.h"
#include "judge/checks/check.h"
#include "plugin/registry.h"

namespace grader {
namespace {

Settings read_allowed_languages(const Yaml& yaml, const Registry& registry) {
  Strings ids;
  for (const Yaml& language : yaml["allow"].items()) ids.push_back(registry.read_language_id(language));
  if (ids.empty()) yaml["allow"].expected("a list of languages, such as [c, python]");
  return {{"allow", ids}};
}

std::string find_other_language(const CheckInput& input) {
  const Strings& allowed = input.settings.at("allow");
  return contains(allowed, input.submission.language) ? "" : "this problem takes only " + join(allowed, ", ");
}

const Bundled<CheckType> kLanguagesCheck({.name = "languages",
                                          .before_build = true,
                                          .keys = "allow",
                                          .read = read_allowed_languages,
                                          .find_fault = find_other_language});

}  // namespace
}  // namespace grader
