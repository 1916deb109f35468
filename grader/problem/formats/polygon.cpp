// Codeforces Polygon's packages: a problem.xml with its files. See docs/other-judges.md.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/bundled.h"
#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/sources.h"
#include "io/files.h"
#include "io/shell_words.h"
#include "io/text.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"
#include "problem/format.h"
#include "problem/formats/expectations.h"
#include "problem/formats/scored_tests.h"
#include "problem/formats/xml_file.h"
#include "problem/solution.h"

namespace grader {

namespace {

std::optional<Expectation> expectation_of_tag(const std::string& tag) {
  if (tag == "main" || tag == "accepted") return Expectation{.permitted = {"AC"}};
  if (tag == "rejected") return Expectation{.required = {"WA", "TLE", "RTE"}};
  Strings verdicts;
  if (tag == "wrong-answer" || tag == "presentation-error") verdicts = {"WA"};
  if (contains(tag, "time-limit")) verdicts.emplace_back("TLE");
  if (contains(tag, "memory-limit")) verdicts.emplace_back("RTE");
  if (verdicts.empty()) return std::nullopt;
  return Expectation{.permitted = concatenated({"AC"}, verdicts),
                     .required = tag.ends_with("or-accepted") ? Strings() : verdicts};
}

class PolygonReader {
 public:
  PolygonReader(const fs::path& folder, const Registry& registry)
      : folder_(fs::canonical(folder)),
        registry_(registry),
        document_(load_xml(folder_ / "problem.xml")),
        root_(document_.child("problem")) {}

  Descriptor read() {
    const pugi::xml_node judging = root_.child("judging");
    const pugi::xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset || !testset.child("tests").child("test"))
      fail("there is no testset named 'tests' with tests in it");
    refuse_what_is_not_honoured(judging);
    problem_ = {.id = root_.attribute("short-name").as_string(folder_.filename().c_str()),
                .folder = folder_,
                .testdata = folder_ / "tests",
                .limits = {Milliseconds(testset.child("time-limit").text().as_llong(1000)),
                           testset.child("memory-limit").text().as_llong(256 * kMiB), 256 * kMiB, false},
                .answers = Answers::for_the_checker,
                .authoring = {.is_read_only = true, .groups_have_own_bounds = true}};
    if (problem_.limits.time < Milliseconds(10) || problem_.limits.memory_bytes < 4 * kMiB ||
        contains(problem_.id, "/"))
      fail("its name or its limits are not usable");
    const pugi::xml_node names = root_.child("names");
    const pugi::xml_node english = names.find_child_by_attribute("language", "english");
    problem_.title = excerpt(
        (english.empty() ? names.first_child() : english).attribute("value").as_string(problem_.id.c_str()),
        300);
    read_tools(root_.child("assets"), judging);
    read_tests(testset);
    read_solutions();
    problem_.read_statements = [folder = folder_] { return statements_in(folder); };
    return std::move(problem_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const {
    throw InputError((folder_ / "problem.xml").string() + ": " + message);
  }

  void refuse_what_is_not_honoured(const pugi::xml_node& judging) const {
    for (const auto& [key, standard] :
         {std::pair{"input-file", "stdin"}, {"output-file", "stdout"}, {"run-count", "1"}}) {
      if (const std::string value = judging.attribute(key).value(); !value.empty() && value != standard)
        fail(fmt::format("{}=\"{}\" is not supported", key, excerpt(value)));
    }
    if (root_.select_node("files/resources/file[assets/asset/@name='solution']"))
      fail("a resource that is compiled with solutions is not supported");
    if (root_.select_node("assets/scorer")) fail("a scorer is not supported");
  }

  fs::path file_at(const std::string& relative) const {
    fs::path path = fs::weakly_canonical(folder_ / relative);
    if (!sandbox::is_within(path, folder_)) fail("'" + excerpt(relative) + "' lies outside the package");
    return path;
  }

  Submission program_at(const pugi::xml_node& holder) const {
    const fs::path file = file_at(holder.child("source").attribute("path").value());
    const std::string type = holder.child("source").attribute("type").value();
    if (contains_any(type, {"python.2", "pypy2"}))
      fail(file.filename().string() + ": Python 2 is not supported");
    const std::string language = contains(type, "pypy")      ? "pypy"
                                 : !type.starts_with("cpp.") ? ""
                                 : contains(type, "++23")    ? "cpp23"
                                 : contains(type, "++20")    ? "cpp20"
                                                             : "cpp17";
    Submission program = read_submission({file}, {.language = language}, registry_);
    for (const pugi::xpath_node& resource : root_.select_nodes("files/resources/file/@path")) {
      const fs::path header = file_at(resource.attribute().value());
      if (contains(registry_.languages.at(program.language).headers, extension_of(header)))
        program.files.push_back({header.filename(), read_text(header, 4 * kMiB)});
    }
    return program;
  }

  void read_tools(const pugi::xml_node& assets, const pugi::xml_node& judging) {
    if (const pugi::xml_node checker = assets.child("checker")) {
      if (std::string(checker.attribute("type").as_string("testlib")) != "testlib")
        fail("a checker of another type than testlib is not supported");
      problem_.checking.plugin.clear();
      problem_.checking.checkers = {{program_at(checker), Convention::testlib_points}};
    }
    if (judging.attribute("treat-points-from-checker-as-percent").as_bool()) problem_.checking.out_of = 100;
    if (const pugi::xml_node interactor = assets.child("interactor"))
      problem_.task = {"interactive", {{"interactor", {program_at(interactor), Convention::testlib_points}}}};
    for (const pugi::xml_node& validator : assets.child("validators").children("validator"))
      problem_.search.validators.push_back({"", program_at(validator), false, {"--testset", "tests"}});
  }

  fs::path numbered(const pugi::xml_node& pattern, int number) const {
    const auto parts = match_groups(R"((?<before>[^%]*)%0?(?<width>\d?)d(?<after>.*))", pattern.text().get(),
                                    {"before", "width", "after"});
    if (!parts) fail(std::string(pattern.name()) + ": expected a pattern such as tests/%02d");
    return file_at(fmt::format("{}{:0{}}{}", parts->at("before"), number, std::stoi("0" + parts->at("width")),
                               parts->at("after")));
  }

  /// For a package that comes without its generated tests.
  TestMaker maker_for(const pugi::xml_node& test, const fs::path& missing) const {
    Strings words = shell_words(test.attribute("cmd").value(), "problem.xml");
    for (const pugi::xml_node& executable : root_.child("files").child("executables")) {
      if (words.empty() || !test.attribute("from-file").empty() ||
          fs::path(executable.child("source").attribute("path").value()).stem() != words[0])
        continue;
      return {.program = program_at(executable), .arguments = {words.begin() + 1, words.end()}};
    }
    fail(missing.lexically_relative(folder_).string() +
         " is missing, and cannot be generated here; download the full package for Linux");
  }

  void read_tests(const pugi::xml_node& testset) {
    std::vector<std::pair<std::string, std::vector<ScoredTest>>> groups;
    int number = 0;
    for (const pugi::xml_node& node : testset.child("tests").children("test")) {
      const fs::path input = numbered(testset.child("input-path-pattern"), ++number);
      const std::string group = node.attribute("group").value();
      TestFiles test{.name = input.filename(),
                     .input = input,
                     .answer = numbered(testset.child("answer-path-pattern"), number)};
      test.validator_arguments[""] =
          concatenated({"--testset", "tests"}, group.empty() ? Strings() : Strings{"--group", group});
      if (!fs::exists(input)) test.maker = maker_for(node, std::exchange(test.input, kNoInput));
      if (node.attribute("sample").as_bool()) problem_.visible.push_back(test.name);
      auto own = std::ranges::find_if(groups, [&](const auto& each) { return each.first == group; });
      if (own == groups.end()) own = groups.insert(own, {group, {}});
      own->second.push_back({std::move(test), node.attribute("points").as_double()});
    }
    for (Validator& validator : problem_.search.validators)
      validator.arguments = groups.back().second.back().files.arguments_for(validator);
    if (testset.select_node("tests/test[@points > 0]")) {
      for (const auto& [name, tests] : groups)
        add_scored_group(name, testset.child("groups").find_child_by_attribute("name", name.c_str()), tests);
      return;
    }
    std::vector<ScoredTest> all;
    for (const auto& [name, tests] : groups) all.insert(all.end(), tests.begin(), tests.end());
    add_group({.name = "tests", .points = 100, .partial_scores = PartialScores::forbidden}, all, problem_);
  }

  void add_scored_group(const std::string& name, const pugi::xml_node& rules,
                        const std::vector<ScoredTest>& tests) {
    Group group{.name = name.empty() ? "tests" : "group " + printable(name)};
    for (const ScoredTest& test : tests) group.points += test.points;
    for (const pugi::xml_node& dependency : rules.child("dependencies")) {
      const std::string needed = printable(dependency.attribute("group").value());
      const auto found = std::ranges::find(problem_.groups, "group " + needed, &Group::name);
      if (found == problem_.groups.end())
        fail(group.name + ": a dependency on the later group " + needed + " is not supported");
      group.needs.push_back(found - problem_.groups.begin());
    }
    if (std::string(rules.attribute("points-policy").value()) == "complete-group") {
      group.points = rules.attribute("points").as_double(group.points);
      // A checker's own points would be measured against the wrong worth.
      if (!problem_.checking.out_of) group.partial_scores = PartialScores::forbidden;
      add_group(group, tests, problem_);
    } else {
      group.scoring = Scoring::per_test;
      add_scored_tests(tests, {.parent = add_group(group, {}, problem_)}, problem_);
    }
  }

  void read_solutions() {
    std::vector<Solution> solutions;
    for (const pugi::xml_node& node : root_.child("assets").child("solutions")) {
      const std::string tag = node.attribute("tag").value();
      const std::optional<Expectation> expectation = expectation_of_tag(tag);
      if (!expectation) continue;
      Solution solution{.name = printable(node.child("source").attribute("path").value()),
                        .is_optional = true};
      try {
        solution.program = program_at(node);
      } catch (const InputError& error) {
        solution.obstacle = error.what();
      }
      expect_of(solution, {*expectation}, {});
      if (tag == "main") problem_.answer_maker = solution.program;
      solutions.insert(tag == "main" ? solutions.begin() : solutions.end(), std::move(solution));
    }
    problem_.read_solutions = [solutions] { return solutions; };
  }

  static std::vector<Statement> statements_in(const fs::path& folder) {
    std::vector<Statement> statements;
    for (const fs::path& each : entries_of(folder / "statement-sections")) {
      static const std::map<std::string, std::string> kCodes{
          {"english", "en"},  {"russian", "ru"},   {"chinese", "zh"}, {"korean", "ko"},
          {"japanese", "ja"}, {"ukrainian", "uk"}, {"spanish", "es"}, {"portuguese", "pt"},
          {"french", "fr"},   {"german", "de"},    {"polish", "pl"},  {"vietnamese", "vi"}};
      Statement statement{kCodes.contains(each.filename()) ? kCodes.at(each.filename())
                                                           : printable(each.filename().native())};
      for (const std::string section : {"Legend", "Input", "Output", "Interaction", "Scoring", "Notes"}) {
        if (const fs::path file = each / (lower(section) + ".tex"); fs::exists(file))
          statement.markdown +=
              (section == "Legend" ? "" : "## " + section + "\n\n") + read_text(file, kMiB) + "\n\n";
      }
      statements.insert(statement.language == "en" ? statements.begin() : statements.end(), statement);
    }
    return statements;
  }

  fs::path folder_;
  const Registry& registry_;
  pugi::xml_document document_;
  pugi::xml_node root_;
  Descriptor problem_;
};

const Bundled<ProblemFormat> kPolygonFormat(
    {.name = "polygon",
     .sign = "a problem.xml",
     .precedence = -1,
     .recognises = [](const fs::path& folder) { return is_reachable(folder / "problem.xml"); },
     .read = [](const fs::path& folder,
                const FormatContext& context) { return PolygonReader(folder, context.registry).read(); }});

}  // namespace

}  // namespace grader
