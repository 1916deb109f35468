#include "judge/checks/check.h"

#include <algorithm>
#include <optional>

#include "core/bundled.h"

namespace grader {
namespace {

CheckSettings read_check(const Yaml& yaml, const Registry& registry) {
  Strings names;
  for (const CheckType& type : Bundled<CheckType>::all()) names.push_back(type.name);
  std::ranges::sort(names);
  const CheckType& type = Bundled<CheckType>::named(yaml["plugin"].choice(join(names, " ")));
  yaml.allow_keys("plugin points " + type.keys);
  CheckSettings check{type.name, std::nullopt, type.read(yaml, registry)};
  if (yaml["points"]) check.points = yaml["points"].number(0.01, 1'000'000);
  return check;
}

}  // namespace

DescriptorKey checks_key() {
  return {"checks", [](const Yaml& yaml, Descriptor& problem, const Registry& registry) {
            for (const Yaml& item : yaml["checks"].items())
              problem.checks.push_back(read_check(item, registry));
          }};
}

}  // namespace grader
