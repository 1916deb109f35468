#include "server/routes.h"

#include <gtest/gtest.h>

#include <set>

#include "io/yaml.h"

namespace grader {
namespace {

TEST(OpenApi, DescribesExactlyTheRoutesAndWhoMayUseThem) {
  std::set<std::string> documented;
  for (const auto& [path, operations] : Yaml::load(GRADER_SOURCE "/docs/openapi.yaml")["paths"].entries()) {
    for (const auto& [method, operation] : operations.entries())
      documented.insert(join({method, path, operation["tags"].texts().at(0)}, " "));
  }
  std::set<std::string> served;
  constexpr std::array kTags{"anyone", "user", "staff"};
  for (const Route& route : api_routes()) {
    served.insert(
        join({lower(route.method), std::string(route.path), kTags.at(static_cast<std::size_t>(route.access))},
             " "));
  }
  EXPECT_EQ(documented, served);
}

}  // namespace
}  // namespace grader
