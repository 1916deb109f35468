// CodeRunner's questions, as Moodle exports them to XML. See docs/coderunner.md.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cache/folder_cache.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/html.h"
#include "io/json.h"
#include "io/log.h"
#include "io/text.h"
#include "language/language.h"
#include "problem/descriptor.h"
#include "problem/format.h"
#include "problem/formats/coderunner_types.h"
#include "problem/formats/expectations.h"
#include "problem/formats/scored_tests.h"
#include "problem/formats/xml_file.h"
#include "problem/solution.h"

namespace grader {

namespace {

/// Moodle has a field's text in it, or in a <text> within it.
std::string field_of(const pugi::xml_node& holder, const char* name) {
  const pugi::xml_node node = holder.child(name);
  std::string text;
  for (const pugi::xml_node& piece : node.child("text").empty() ? node : node.child("text"))
    text += piece.value();
  return plain_text(text);
}

Milliseconds within_jobes_range(double seconds) {
  return from_seconds(std::clamp<double>(seconds, 1, kMaxJobeSeconds));
}

std::string slug_of(const std::string& title) {
  std::string words = lower(excerpt(composed(replace_all(title, "\u00a0", " ")), 80));
  std::ranges::replace_if(
      words, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; }, ' ');
  return trim(words).empty() ? "question" : join(split_words(words), "-");
}

std::vector<std::pair<std::string, pugi::xml_node>> questions_in(const pugi::xml_document& document) {
  std::vector<std::pair<std::string, pugi::xml_node>> questions;
  std::set<std::string> taken;
  std::map<std::string, int> copies;
  for (const pugi::xpath_node& each :
       document.select_nodes("/quiz/question[@type='coderunner' and not(prototypetype > 0)]")) {
    const std::string slug = slug_of(field_of(each.node(), "name"));
    std::string id = slug;
    for (int& copy = copies[slug]; !taken.insert(id).second;) id = fmt::format("{}-{}", slug, ++copy + 1);
    questions.emplace_back(id, each.node());
  }
  return questions;
}

class QuestionReader {
 public:
  QuestionReader(const fs::path& file, const std::string& id, const pugi::xml_node& question,
                 const FormatContext& context)
      : question_(question), context_(context) {
    problem_ = {.id = id,
                .title = excerpt(field("name"), 300),
                .folder = file,
                .testdata = file,
                .archive = file,
                .answers = Answers::for_the_checker,
                .authoring = {.is_read_only = true}};
  }

  Descriptor read() {
    refuse_what_is_not_honoured();
    problem_.checking.plugin = "lines";
    problem_.limits = {.time = std::chrono::seconds(5), .memory_bytes = 2 * kGiB, .allowances = false};
    const std::string type = field("coderunnertype");
    if (type == "multilanguage" && field("grader") != "NearEqualityGrader") {
      read_languages();
    } else if (const QuestionType* known = standard_question_type(type)) {
      read_task(*known);
    } else {
      refuse("the question type '" + excerpt(type) + "'");
    }
    read_tests();
    read_answer();
    const std::string text = field_of(question_, "questiontext");
    const bool is_html =
        std::string(question_.child("questiontext").attribute("format").as_string("html")) == "html";
    problem_.read_statements = [=] {
      return std::vector<Statement>{{"", is_html ? markdown_from_html(text) : text}};
    };
    if (!field("penaltyregime").empty())
      problem_.authoring.remarks.emplace_back(
          "the penalties for further attempts are not applied; an assignment has 'max_attempts'");
    return std::move(problem_);
  }

 private:
  std::string field(const char* name) const { return std::string(trim(field_of(question_, name))); }

  [[noreturn]] void refuse(const std::string& what) const {
    throw InputError(
        fmt::format("{}/{}: {} is not supported; Moodle can run the question here through Jobe's API",
                    problem_.archive.string(), problem_.id, what));
  }

  Json json_field(const char* name) const {
    try {
      if (Json json = field(name).empty() ? Json::object() : parse_json(field(name)); json.is_object())
        return json;
    } catch (const std::exception& error) {
      log_debug(error.what());
    }
    refuse(fmt::format("a {} that is not plain JSON", name));
  }

  void refuse_what_is_not_honoured() const {
    if (!field("template").empty()) refuse("a customised template");
    if (field("twigall") == "1") refuse("Twig in all fields");
    if (!contains(Strings{"", "EqualityGrader", "NearEqualityGrader"}, field("grader")))
      refuse("the " + excerpt(field("grader")));
  }

  void read_languages() {
    const std::map<std::string, std::string> other_names{{"golang", "go"}, {"nodejs", "javascript"}};
    const std::string listed = field("acelang").empty()
                                   ? "c,cpp,java,python3,perl,php,ruby,javascript,c#,golang"
                                   : lower(field("acelang"));
    for (const std::string& name : split_words(replace_all(replace_all(listed, ",", " "), "*", "")))
      languages_ = concatenated(languages_, context_.registry.languages_called(
                                                other_names.contains(name) ? other_names.at(name) : name));
    if (languages_.empty()) refuse("the language '" + excerpt(listed) + "'");
    problem_.checks.push_back({.type = "languages", .settings = {{"allow", languages_}}});
    if (const std::optional<double> seconds = parse_number(field("cputimelimitsecs")))
      problem_.limits.time = within_jobes_range(*seconds);
  }

  void read_task(const QuestionType& type) {
    const Language* language = context_.registry.jobe_language(type.language);
    if (language == nullptr) refuse("the language " + type.language);
    languages_ = {language->id};
    // The first value of a name counts.
    Strings parameters;
    for (const auto& [name, key] :
         {std::pair{"cputime", "cputimelimitsecs"}, {"memorylimit", "memlimitmb"}}) {
      if (!field(key).empty()) parameters.push_back(name + ("=" + field(key)));
    }
    for (const Json given = json_field("sandboxparams"); const auto& [name, value] : given.items())
      parameters.push_back(name + "=" + as_words(value));
    parameters = concatenated(parameters, type.parameters);
    const auto time = std::ranges::find_if(
        parameters, [](const std::string& each) { return each.starts_with("cputime="); });
    if (time != parameters.end())
      problem_.limits.time = within_jobes_range(parse_number(time->substr(8)).value_or(5));
    std::string widths;
    if (contains(type.program, "{widths}")) {
      for (const Json given = json_field("templateparams").value("columnwidths", Json());
           const Json& width : given)
        widths += " " + width.dump();
    }
    problem_.task = {
        .type = "composed",
        .settings = {
            {"language", languages_},
            {"program",
             {replace_all(type.program, "{widths}", widths.empty() ? "" : ".width" + widths + "\n")}},
            {"separator", {type.separator}},
            {"parameters", parameters},
            {"replacement", type.replacement},
            {"near", {field("grader") == "NearEqualityGrader" ? "yes" : ""}}}};
    problem_.task.hand_in = {languages_, languages_};
    test_pattern_ = type.test;
    if (!field("answerpreload").empty())
      problem_.starter[language->id] = {
          {"answer" + language->extensions[0], field_of(question_, "answerpreload")}};
  }

  std::vector<SourceFile> attached_to(const pugi::xml_node& holder) const {
    std::vector<SourceFile> files;
    for (const pugi::xml_node& file : holder.children("file")) {
      const std::string name = file.attribute("name").value();
      const std::optional<std::string> bytes = from_base64(join(split_words(file.text().get()), ""));
      if (!bytes || name.empty() || name.starts_with('.') || contains(name, "/"))
        refuse("the file '" + excerpt(name) + "'");
      files.push_back({name, *bytes});
    }
    return files;
  }

  void read_tests() {
    const std::vector<SourceFile> support = attached_to(question_.child("testcases"));
    std::vector<SourceFile> files;
    files.reserve(support.size());
    for (const SourceFile& file : support) files.push_back({"files/" + file.name, file.text});
    std::vector<ScoredTest> tests;
    for (const pugi::xml_node& node : question_.child("testcases").children("testcase")) {
      if (node.attribute("testtype").as_int() == 1 && field("precheck") == "3")
        continue;  // only for a precheck
      const std::string name = std::to_string(tests.size() + 1);
      const std::string code = field_of(node, "testcode");
      std::string input = field_of(node, "stdin");
      if (!input.empty() && !input.ends_with('\n')) input += '\n';
      files.insert(files.end(), {{name + ".in", input},
                                 {name + ".ans", field_of(node, "expected")},
                                 {name + ".shown", code.empty() ? input : code + "\n" + input}});
      tests.push_back({{.name = name}, node.attribute("mark").as_double(1)});
      const bool is_example = node.attribute("useasexample").as_int() == 1;
      // A test that is shown only after a success, or after those before it, stays hidden.
      const bool is_shown =
          is_example || (!hides_the_rest_ &&
                         contains(Strings{"", "SHOW", "HIDE_IF_SUCCEED"}, trim(field_of(node, "display"))));
      hides_the_rest_ |= node.attribute("hiderestiffail").as_int() == 1;
      if (is_shown) problem_.visible.push_back(name);
      if (is_example) examples_.push_back(name);
      if (problem_.task.type != "composed") continue;
      tests.back().files.checker_arguments = {name};
      Settings& settings = problem_.task.settings;
      settings["tests"].push_back(
          replace_all(replace_all(test_pattern_, "{extra}", field_of(node, "extra")), "{code}", code));
      settings["inputs"].push_back(input);
      settings["hidden"].push_back(is_shown ? "" : code);
    }
    if (tests.empty()) refuse("a question without tests");
    const FolderCache::Entry kept = context_.keep(files);
    problem_.also_hold(kept.hold);
    problem_.samples = examples_;
    for (auto& [test, points] : tests) {
      test.input = kept.files / (test.name + ".in");
      test.answer = kept.files / (test.name + ".ans");
      test.shown_input = kept.files / (test.name + ".shown");
      for (const SourceFile& file : support) test.files[file.name] = kept.files / "files" / file.name;
    }
    add_groups(tests);
  }

  void add_groups(std::vector<ScoredTest>& tests) {
    const double maximum = parse_number(field("defaultgrade")).value_or(1);
    double marks = 0;
    for (const ScoredTest& test : tests) marks += test.points;
    if (field("allornothing") != "0" || marks <= 0) {
      add_group({.name = "tests", .points = maximum}, tests, problem_);
      return;
    }
    for (ScoredTest& test : tests) test.points *= maximum / marks;
    add_scored_tests(tests,
                     {.parent = add_group({.name = "tests", .points = maximum, .scoring = Scoring::per_test},
                                          {}, problem_)},
                     problem_);
  }

  void read_answer() {
    // One with a choice of languages does not say which it is in.
    if (field("answer").empty() || problem_.task.type != "composed") return;
    Submission answer{languages_[0], attached_to(question_.child("answerfiles"))};
    answer.files.push_back({"main" + context_.registry.languages.at(answer.language).extensions[0],
                            field_of(question_, "answer")});
    Solution solution{.name = "the sample answer", .program = answer, .is_optional = true};
    expect_of(solution, {{.permitted = {"AC"}}}, {});
    problem_.read_solutions = [solution] { return std::vector{solution}; };
  }

  pugi::xml_node question_;
  const FormatContext& context_;
  Descriptor problem_;
  Strings languages_;
  std::string test_pattern_;
  Strings examples_;
  bool hides_the_rest_ = false;
};

bool is_quiz_file(const fs::path& file) {
  if (extension_of(file) != ".xml") return false;
  const sandbox::Fd opened(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::error_code unreachable;
  return opened && fs::is_regular_file(file, unreachable) &&
         contains(plain_text(read_up_to(opened.get(), 4 * kKiB, file)), "<quiz");
}

Strings names_of_questions(const fs::path& file) {
  Strings names;
  try {
    for (const pugi::xml_document document = load_xml(file);
         const auto& [name, node] : questions_in(document))
      names.push_back(name);
  } catch (const InputError& error) {
    log_warning(error.what());
  }
  return names;
}

Descriptor read_question(const fs::path& path, const FormatContext& context) {
  const bool is_named = !is_quiz_file(path);
  const fs::path file = fs::canonical(is_named ? path.parent_path() : path);
  const pugi::xml_document document = load_xml(file);
  const auto questions = questions_in(document);
  for (const auto& [name, node] : questions) {
    if (is_named ? name == composed(path.filename().native()) : questions.size() == 1)
      return QuestionReader(file, name, node, context).read();
  }
  if (questions.empty())
    throw InputError(file.string() + ": it has no CodeRunner question, other than prototypes");
  throw InputError(fmt::format("{0}: name one of its questions, as in {0}/{1}; it has {2}", file.string(),
                               questions[0].first, join(names_of_questions(file), ", ")));
}

const Bundled<ProblemFormat> kCodeRunnerFormat({.name = "coderunner",
                                                .sign = "Moodle XML",
                                                .recognises =
                                                    [](const fs::path& path) {
                                                      return is_quiz_file(path) ||
                                                             is_quiz_file(path.parent_path());
                                                    },
                                                .read = read_question,
                                                .names_in = names_of_questions});

}  // namespace

}  // namespace grader
