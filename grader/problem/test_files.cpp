#include "problem/test_files.h"

#include <fmt/core.h>

#include "io/files.h"
#include "io/text.h"

namespace grader {
namespace {

std::size_t group_of(const Descriptor& problem, const std::string& name) {
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    if (matches_any(problem.groups[i].tests, name)) return i;
  }
  throw InputError(fmt::format("{}: the test '{}' is in no group; add one under 'groups', or move the test",
                               (problem.folder / kDescriptorName).string(), name));
}

bool comes_before(const TestFiles& a, const TestFiles& b) {
  const auto rank = [](const TestFiles& test) {
    return std::pair(test.group, !test.name.starts_with("sample/"));
  };
  return rank(a) != rank(b) ? rank(a) < rank(b) : natural_less(a.name, b.name);
}

}  // namespace

TestListing list_tests(const Descriptor& problem) {
  if (problem.package) return {problem.package->tests};
  std::map<std::string, TestFiles> found;
  for (const fs::path& file :
       fs::exists(problem.testdata) ? files_under(problem.testdata) : std::vector<fs::path>()) {
    const std::string extension = extension_of(file);
    if (extension != ".in" && extension != ".ans" && extension != ".out") continue;
    TestFiles& test = found[excerpt(composed(fs::path(file).replace_extension().native()), 1000)];
    fs::path& slot = extension == ".in" ? test.input : test.answer;
    if (extension == ".in" && !slot.empty()) {
      throw InputError(fmt::format("{} and {} are the same test", slot.string(), file.string()));
    }
    if (slot.empty() || extension == ".ans") slot = problem.testdata / file;
  }
  for (const auto& [name, arguments] : problem.generated) {
    if (!found[name].generated()) {
      throw InputError(fmt::format("{}: this test is also under 'generate'; remove one of the two",
                                   found[name].input.string()));
    }
  }

  TestListing listing;
  for (auto& [name, test] : found) {
    if (test.generated() && !problem.generated.contains(name)) {
      if (extension_of(test.answer) == ".ans") listing.orphans[name] = test.answer;
      continue;
    }
    test.name = name;
    test.group = group_of(problem, name);
    if (test.answer.empty()) {
      test.answer = test.generated() ? problem.testdata / (name + ".ans")
                                     : fs::path(test.input).replace_extension(".ans");
    }
    listing.tests.push_back(test);
  }
  if (listing.tests.empty()) {
    throw InputError(fmt::format("problem {} has no tests; put NAME.in and NAME.ans files in {}", problem.id,
                                 problem.testdata.string()));
  }
  for (std::size_t i = 0; i < problem.groups.size(); ++i) {
    const GroupRule& rule = problem.groups[i];
    if (rule.group.points > 0 && std::ranges::count(listing.tests, i, &TestFiles::group) == 0) {
      throw InputError(fmt::format("{}: the group '{}' has points but no tests; nothing in {} matches {}",
                                   (problem.folder / kDescriptorName).string(), rule.group.name,
                                   problem.testdata.string(), join(rule.tests, " or ")));
    }
  }
  std::ranges::sort(listing.tests, comes_before);
  return listing;
}

bool has_group_for(const Descriptor& problem, const std::string& name) {
  return problem.package || std::ranges::any_of(problem.groups, [&](const GroupRule& rule) {
           return matches_any(rule.tests, name);
         });
}

std::string read_test_file(const fs::path& path) {
  return read_text(path, kMaxTestBytes);
}

}  // namespace grader
