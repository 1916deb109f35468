#include "problem/formats/native_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "io/shell_words.h"
#include "io/text.h"
#include "problem/manifest.h"

namespace grader {
namespace {

std::size_t group_of(const std::string& name, const std::vector<GroupRule>& rules,
                     const Descriptor& problem) {
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (matches_any(rules[i].tests, name)) return i;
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

/// Notepad adds .txt.
fs::path as_meant(const fs::path& file) {
  return extension_of(file) == ".txt" ? fs::path(file).replace_extension() : file;
}

std::string test_name_of(const fs::path& file) {
  return excerpt(composed(fs::path(file).replace_extension().native()), 1000);
}

/// Takes a file under NAME.files/ or NAME.writes/. False for any other.
bool add_to_test_folder(const fs::path& file, const fs::path& testdata,
                        std::map<std::string, TestFiles>& found) {
  fs::path folder;
  for (const fs::path& part : file.parent_path()) {
    const std::string extension = extension_of(folder /= part);
    if (extension != ".files" && extension != ".writes") continue;
    TestFiles& test = found[test_name_of(folder)];
    (extension == ".files" ? test.files : test.writes)[file.lexically_relative(folder)] = testdata / file;
    return true;
  }
  return false;
}

std::map<std::string, TestFiles> files_by_test(Descriptor& problem) {
  std::set<std::string> with_arguments;
  std::map<std::string, TestFiles> found;
  for (const fs::path& file :
       fs::exists(problem.testdata) ? files_under(problem.testdata) : std::vector<fs::path>()) {
    if (add_to_test_folder(file, problem.testdata, found)) continue;
    const fs::path meant = as_meant(file);
    const std::string extension = extension_of(meant);
    if (extension == ".args") {
      found[*with_arguments.insert(test_name_of(meant)).first].arguments =
          shell_words(read_text(problem.testdata / file, 64 * kKiB), problem.testdata / file);
      continue;
    }
    if (extension == ".status" || extension == ".err") {
      if (extension == ".status" &&
          whole_number(std::string(trim(read_text(problem.testdata / file, kKiB)))).value_or(256) > 255)
        throw InputError((problem.testdata / file).string() + ": expected an exit status from 0 to 255");
      found[test_name_of(meant)].writes[extension == ".err" ? kStandardError : kExitStatus] =
          problem.testdata / file;
      continue;
    }
    if (extension != ".in" && extension != ".ans" && extension != ".out") {
      if (!matches_any({kManifestName, "readme*", "*.md", "*.desc", "*.hint"}, file.filename()))
        problem.authoring.stray_files.push_back(problem.testdata / file);
      continue;
    }
    TestFiles& test = found[test_name_of(meant)];
    fs::path& slot = extension == ".in" ? test.input : test.answer;
    if (extension == ".in" && !slot.empty()) {
      throw InputError(fmt::format("{} and {} are the same test", slot.string(), file.string()));
    }
    if (slot.empty() || extension == ".ans") slot = problem.testdata / file;
  }
  for (auto& [name, test] : found) {
    if (test.input.empty() && (with_arguments.contains(name) || !test.files.empty() || !test.writes.empty()))
      test.input = kNoInput;
  }
  return found;
}

/// Keeps only the groups that have tests, and renumbers the tests' groups to match.
void add_groups_with_tests(const std::vector<GroupRule>& rules, Descriptor& problem) {
  auto test = problem.tests.begin();
  for (std::size_t i = 0; i < rules.size(); ++i) {
    const auto first = test;
    for (; test != problem.tests.end() && test->group == i; ++test) test->group = problem.groups.size();
    if (test != first) {
      problem.groups.push_back(rules[i].group);
    } else if (rules[i].group.points > 0) {
      throw InputError(fmt::format("{}: the group '{}' has points but no tests; nothing in {} matches {}",
                                   (problem.folder / kDescriptorName).string(), rules[i].group.name,
                                   problem.has_listed_tests() ? "the suite" : problem.testdata.string(),
                                   join(rules[i].tests, " or ")));
    }
  }
}

void place_listed_tests(const std::vector<GroupRule>& rules, const Strings& names, Descriptor& problem) {
  for (const std::string& name : names) problem.tests.push_back({name, group_of(name, rules, problem)});
  std::ranges::stable_sort(problem.tests, {}, &TestFiles::group);
  problem.groups.clear();
  add_groups_with_tests(rules, problem);
}

}  // namespace

void read_native_tests(const std::vector<GroupRule>& rules, const std::map<std::string, Strings>& generated,
                       Descriptor& problem) {
  std::map<std::string, TestFiles> found = files_by_test(problem);
  for (const auto& [name, arguments] : generated) {
    if (found[name].input == kNoInput) found[name].input.clear();
    if (!found[name].generated()) {
      throw InputError(fmt::format("{}: this test is also under 'generate'; remove one of the two",
                                   found[name].input.string()));
    }
    found[name].generator_arguments = arguments;
  }
  for (auto& [name, test] : found) {
    if (test.generated() && !generated.contains(name)) {
      if (extension_of(test.answer) == ".ans") {
        problem.authoring.orphan_answers[name] = test.answer;
      } else {
        problem.authoring.stray_files.push_back(test.answer);
      }
      continue;
    }
    test.name = name;
    test.group = group_of(name, rules, problem);
    if (test.answer.empty())
      test.answer = test.generated() || test.input == kNoInput
                        ? problem.testdata / (name + ".ans")
                        : as_meant(test.input).replace_extension(".ans");
    problem.tests.push_back(test);
  }
  if (problem.tests.empty()) {
    throw InputError(fmt::format("problem {} has no tests; put NAME.in and NAME.ans files in {}", problem.id,
                                 problem.testdata.string()));
  }
  std::ranges::sort(problem.tests, comes_before);
  add_groups_with_tests(rules, problem);
  problem.authoring.grouped_names.clear();
  for (const GroupRule& rule : rules)
    problem.authoring.grouped_names = concatenated(problem.authoring.grouped_names, rule.tests);
}

void expect_listed_tests(const std::vector<GroupRule>& rules, Descriptor& problem) {
  for (const GroupRule& rule : rules) problem.groups.push_back(rule.group);
  problem.place_tests = std::bind_front(place_listed_tests, rules);
}

}  // namespace grader
