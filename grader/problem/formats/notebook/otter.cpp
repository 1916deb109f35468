// Otter marks questions, solutions and tests by raw cells around them, and solutions within a cell by
// comments.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.h"
#include "io/text.h"
#include "io/yaml.h"
#include "problem/formats/notebook/source_notebook.h"

namespace grader {
namespace {

std::string without_ignored_lines(const std::string& source) {
  return replace_matches(R"(^.*# BEGIN IGNORE[\s\S]*?# END IGNORE.*\n?|^.*# IGNORE[ \t]*$\n?)", source, "");
}

std::string without_solutions(std::string code) {
  for (const auto& [marked, left] :
       {std::pair{R"(^[ \t]*# BEGIN SOLUTION NO PROMPT[\s\S]*?# END SOLUTION.*\n?)", ""},
        {R"(^([ \t]*)# BEGIN SOLUTION[\s\S]*?# END SOLUTION.*)", "$1..."},
        {R"(^.*# (SOLUTION NO PROMPT|BEGIN PROMPT|END PROMPT|SEED)[ \t]*$\n?)", ""},
        {R"(^([ \t]*[\w.]+(\[[^\]=]*\])*(, *[\w.]+)* *=)(?!=).*# ?SOLUTION.*)", "$1 ..."},
        {R"(^([ \t]*).*# ?SOLUTION.*)", "$1..."}})
    code = replace_matches(marked, code, left);
  return code;
}

Json new_cell(const std::string& type, const std::string& source) {
  return cell_with_source({{"cell_type", type}, {"metadata", Json::object()}}, source);
}

/// Nothing if the cell has never been run.
std::optional<std::string> printed_by(const Json& cell) {
  if (member_at(cell, "execution_count").is_null() && member_at(cell, "outputs").empty()) return std::nullopt;
  std::string printed;
  for (const Json& output : member_at(cell, "outputs")) {
    if (text_at(output, "name") == "stderr") continue;
    const Json& text =
        output.contains("text") ? output["text"] : member_at(member_at(output, "data"), "text/plain");
    for (const Json& line : text) printed += line.is_string() ? line.get<std::string>() : "";
  }
  return printed;
}

class OtterReader {
 public:
  OtterReader(const Json& notebook, const fs::path& file)
      : file_(file), read_{.is_otter = true, .starter = notebook, .solution = notebook, .files = Strings()} {
    read_.starter["cells"] = read_.solution["cells"] = Json::array();
    add_to_both(new_cell("code", fmt::format("import otter\ngrader = otter.Notebook({})",
                                             Json(file.filename().string()).dump())));
  }

  void add(const Json& cell) {
    ++number_;
    const std::string source = without_ignored_lines(text_at(cell, "source"));
    const bool is_code = text_at(cell, "cell_type") == "code";
    if (match_groups(R"(\s*## ?ignore ?##)", source, {})) return;
    auto mark = match_groups(
        R"((?s)\s*(```otter\s*)?# *(?<what>(BEGIN|END) (QUESTION|SOLUTION|TESTS|PROMPT)|ASSIGNMENT CONFIG)(?<rest>.*?)(```\s*)?\z)",
        source, {"what", "rest"});
    if (mark && !is_code) return follow(lower((*mark)["what"]), Yaml::parse((*mark)["rest"], where()));
    if (block_ == "tests") return is_code ? add_test(cell, source) : void();
    read_.solution["cells"].push_back(cell_with_source(cell, source));
    if (is_code) {
      const std::string code = with_students_seed(without_solutions(source));
      if (contains(code, "# BEGIN SOLUTION"))
        throw InputError(where() + ": # BEGIN SOLUTION has no # END SOLUTION");
      read_.starter["cells"].push_back(cell_with_source(cell, code));
      read_.cells.push_back({.whole = code, .public_part = code, .handed_out = code});
    } else if (block_ != "solution") {
      read_.starter["cells"].push_back(cell_with_source(cell, source));
    } else if (!std::exchange(has_prompt_, true)) {
      read_.starter["cells"].push_back(new_cell("markdown", "_Type your answer here, replacing this text._"));
    }
  }

  SourceNotebook finish() {
    if (question_) throw InputError(file_.string() + ": the last # BEGIN QUESTION has no # END QUESTION");
    if (!points_possible_) return std::move(read_);
    double total = 0;
    for (const PlannedCell& cell : read_.cells) total += cell.points;
    for (PlannedCell& cell : read_.cells) cell.points *= total > 0 ? *points_possible_ / total : 0;
    return std::move(read_);
  }

 private:
  std::string where() const { return fmt::format("{}, cell {}", file_.string(), number_); }

  void add_to_both(const Json& cell) {
    read_.starter["cells"].push_back(cell);
    read_.solution["cells"].push_back(cell);
  }

  std::string with_students_seed(const std::string& code) const {
    return seed_variable_.empty() ? code
                                  : replace_matches(R"(^([ \t]*)" + seed_variable_ + R"() *= *[^=\n].*)",
                                                    code, "$1 = " + students_seed_);
  }

  void follow(const std::string& mark, const Yaml& settings) {
    if (mark == "assignment config") return configure(settings);
    if (mark == "end question") return end_question();
    if (mark == "begin question") {
      if (question_) throw InputError(where() + ": the question before this one has no # END QUESTION");
      question_ = settings;
      has_prompt_ = false;
    }
    has_prompt_ |= mark == "begin prompt";
    block_ = mark.starts_with("begin ") ? mark.substr(6) : "";
  }

  void configure(const Yaml& settings) {
    read_.files = settings["files"].texts();
    if (settings["tests"].is_mapping()) has_doctests_ = settings["tests"]["ok_format"].boolean_or(true);
    const Yaml generate =
        settings["generate"].is_mapping() ? settings["generate"] : settings.absent("generate");
    if (generate["points_possible"]) points_possible_ = generate["points_possible"].number(0, 1e6);
    if (generate["score_threshold"])
      generate["score_threshold"].fail("a threshold for passing is not supported; remove it");
    const Yaml seed = settings["seed"];
    seed_variable_ = seed["variable"].text_or(generate["seed_variable"].text_or(""));
    if (!match_groups(R"(\w*$)", seed_variable_, {})) seed["variable"].expected("the name of a variable");
    const Yaml value = seed["autograder_value"] ? seed["autograder_value"] : generate["seed"];
    if (!value) return seed_variable_.clear();
    const int number = value.integer(0, 2'000'000'000);
    students_seed_ =
        std::to_string(seed["student_value"] ? seed["student_value"].integer(0, 2'000'000'000) : number);
    read_.seeding =
        seed_variable_.empty()
            ? fmt::format("__import__('random').seed({0}); __import__('numpy').random.seed({0})", number)
            : fmt::format("{} = {}", seed_variable_, number);
  }

  void add_test(const Json& cell, const std::string& source) {
    auto parts =
        match_groups(
            R"((?s)([^\n]*# *BEGIN TEST CONFIG[^\n]*\n(?<settings>.*?)\n[^\n]*# *END TEST CONFIG[^\n]*\n?|(?<hidden>[ \t]*#[^\n]*\bhidden\b[^\n]*\n))?(?<code>.*))",
            source, {"settings", "hidden", "code"})
            .value();
    if (trim(parts["code"]).empty()) return;
    const Yaml settings = Yaml::parse(parts["settings"], where());
    const bool is_hidden = settings["hidden"].boolean_or(!parts["hidden"].empty());
    // A cell that only defines a function tests nothing as a doctest, so it is meant as a function.
    const bool is_function = match_groups(R"((?s)(\s*#[^\n]*\n)*\s*def )", parts["code"], {}) &&
                             (!has_doctests_ || !match_groups(R"((?s).*def .*\n[^\s#])", parts["code"], {}));
    tests_.push_back({.role = "test",
                      .whole = parts["code"],
                      .public_part = is_hidden ? "" : parts["code"],
                      .style = is_function ? "function" : "doctest",
                      .output = printed_by(cell),
                      .is_hidden = is_hidden,
                      .advice = settings["failure_message"].text_or("")});
    stated_points_.push_back(settings["points"] ? std::optional(settings["points"].number(0, 1e6))
                                                : std::nullopt);
  }

  /// What the question has beyond its tests' own points is shared by the other tests. Without points of its
  /// own it is worth 1, unless a test has some.
  void share_points(const Yaml& points) {
    const std::vector<Yaml> listed = points.is_list() ? points.items() : std::vector<Yaml>();
    if (points.is_list() && listed.size() != tests_.size())
      points.expected("one number for each of the question's tests");
    for (std::size_t i = 0; i < listed.size(); ++i) stated_points_[i] = listed[i].number(0, 1e6);
    double stated = 0;
    for (const std::optional<double>& each : stated_points_) stated += each.value_or(0);
    const double total = points.is_mapping()
                             ? points["each"].number(0, 1e6) * static_cast<double>(tests_.size())
                         : points && !points.is_list() ? points.number(0, 1e6)
                         : stated > 0 || points        ? stated
                                                       : 1;
    if (stated > total + 1e-9) points.fail("the question's tests have more points than this");
    const auto others =
        static_cast<double>(std::ranges::count_if(stated_points_, [](const auto& each) { return !each; }));
    for (std::size_t i = 0; i < tests_.size(); ++i)
      tests_[i].points = stated_points_[i].value_or((total - stated) / std::max(others, 1.0));
  }

  void end_question() {
    if (!question_) throw InputError(where() + ": # END QUESTION has no # BEGIN QUESTION");
    const Yaml question = *std::exchange(question_, std::nullopt);
    const std::string name = excerpt(question["name"].text(), 200);
    if (!names_.insert(name).second) question["name"].fail("another question has the same name");
    block_.clear();
    if (tests_.empty()) {
      const double points = question["points"] ? question["points"].number(0, 1e6) : 1;
      if (question["manual"].boolean_or(false) && points > 0) read_.rubric.push_back({name, points});
      return;
    }
    share_points(question["points"]);
    const std::string check = "grader.check(" + Json(name).dump() + ")";
    if (question["check_cell"].boolean_or(true) && !std::ranges::all_of(tests_, &PlannedCell::is_hidden))
      add_to_both(new_cell("code", check));
    Json& for_students = read_.starter["metadata"]["otter"]["tests"][name];
    Json cases = Json::array();
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      PlannedCell& test = read_.cells.emplace_back(tests_[i]);
      test.id = fmt::format("{} - {}", name, i + 1);
      test.question = name;
      test.handed_out = check;
      test.is_all_or_nothing = question["all_or_nothing"].boolean_or(false);
      if (!test.is_hidden)
        cases.push_back({{"code", as_doctest(test)}, {"hidden", false}, {"locked", false}});
    }
    // With these, grader.check works on the student's own machine.
    for_students = {
        {"name", name},
        {"points", nullptr},
        {"suites",
         {{{"cases", cases}, {"scored", true}, {"setup", ""}, {"teardown", ""}, {"type", "doctest"}}}}};
    read_.starter["metadata"]["otter"]["OK_FORMAT"] = true;
    tests_.clear();
    stated_points_.clear();
  }

  static std::string as_doctest(const PlannedCell& test) {
    std::string code = replace_matches(R"(^[ \t]*\n)", std::string(trim(test.whole)), "");
    if (auto head = test.style == "function"
                        ? match_groups(R"((?s).*?def (?<call>\w+\(.*?\)))", code, {"call"})
                        : std::nullopt)
      code += "\n" + replace_matches(R"(\benv\b)", (*head)["call"], "globals()");
    code = replace_matches(R"(^(?=[ \t)\]}]|else:|elif |except\b|finally:))", code, "... ");
    return replace_matches(R"(^(?!\.\.\. ))", code, ">>> ") + "\n" +
           (test.style == "function" ? "" : test.output.value_or(""));
  }

  fs::path file_;
  SourceNotebook read_;
  std::size_t number_ = 0;
  bool has_doctests_ = true;
  std::optional<double> points_possible_;
  std::string seed_variable_;
  std::string students_seed_;
  std::set<std::string> names_;

  // Of the question that is being read.
  std::optional<Yaml> question_;
  std::string block_;
  bool has_prompt_ = false;
  std::vector<PlannedCell> tests_;
  std::vector<std::optional<double>> stated_points_;
};

}  // namespace

SourceNotebook read_otter_notebook(const Json& notebook, const fs::path& file) {
  OtterReader reader(notebook, file);
  for (const Json& cell : notebook["cells"]) reader.add(cell);
  return reader.finish();
}

}  // namespace grader
