#include "problem/formats/dmoj_programs.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "intake/sources.h"
#include "io/files.h"
#include "io/json.h"
#include "io/shell_words.h"
#include "io/text.h"
#include "io/yaml.h"
#include "language/language.h"
#include "plugin/registry.h"

namespace grader {

/// dmoj_checker.py, which the build embeds.
extern const std::string_view dmoj_checker_py;

namespace {

/// By the start of DMOJ's key, the longer first.
const std::vector<std::pair<std::string, std::string>> kDmojLanguages{
    {"CPP20", "cpp20"}, {"CPP23", "cpp23"}, {"CPP17", "cpp17"}, {"CPP", "cpp14"},  {"CLANGX", "cpp17"},
    {"CLANG", "c"},     {"C11", "c"},       {"PY3", "python"},  {"PYPY3", "pypy"}, {"JAVA", "java"},
    {"RUST", "rust"},   {"GO", "go"},       {"PAS", "pascal"}};

/// For C and C++ alike.
SourceFile unbuffering_source(const Language& language) {
  return {"unbuffered-output" + language.extensions[0],
          "#include <stdio.h>\n__attribute__((constructor)) static void unbuffer(void) { setvbuf(stdout, 0, "
          "_IONBF, 0); }\n"};
}

Strings c_family(const Registry& registry) {
  return concatenated(registry.languages_called("c"), registry.languages_called("cpp"));
}

void allow_languages(const Strings& ids, Descriptor& problem) {
  problem.checks.push_back({.type = "languages", .settings = {{"allow", ids}}});
}

JudgingProgram read_bridged(const Yaml& yaml, bool is_interactor, const Registry& registry,
                            Descriptor& problem) {
  yaml.allow_keys(
      "files lang flags type args_format_string feedback time_limit memory_limit compiler_time_limit cached "
      "unbuffered preprocessing_time");
  const std::string type = yaml["type"] ? yaml["type"].choice("default testlib coci peg") : "default";
  const std::map<std::string, Convention> conventions{{"default", Convention::exit_status},
                                                      {"testlib", Convention::testlib_points},
                                                      {"coci", Convention::coci},
                                                      {"peg", Convention::peg}};
  JudgingProgram program{read_dmoj_program(yaml["files"], yaml["lang"], problem.folder, registry),
                         conventions.at(type), yaml["flags"].texts()};
  if (type == "peg") program.arguments = {"answer", "output", "input"};
  if (is_interactor && type != "testlib") program.arguments = {"input", "answer"};
  if (const Yaml format = yaml["args_format_string"]) {
    const std::string line =
        replace_all(replace_all(format.text(), "{input_file}", "input"), "{answer_file}", "answer");
    program.arguments = shell_words(
        replace_all(line, "{output_file}", is_interactor ? "feedback/output" : "output"), "init.yml");
  }
  if (is_interactor && contains(c_family(registry), program.source.language))
    program.source.files.push_back(unbuffering_source(registry.languages.at(program.source.language)));
  problem.checking.limits.time = std::chrono::seconds(20);
  return program;
}

Json json_from(const Yaml& yaml) {
  Json json = yaml.is_list() ? Json::array() : Json::object();
  if (yaml.is_list()) {
    for (const Yaml& item : yaml.items()) json.push_back(json_from(item));
  } else if (yaml.is_mapping() || !yaml) {
    for (const auto& [key, value] : yaml.entries()) json[key] = value ? json_from(value) : Json();
  } else {
    const std::string text = yaml.text();
    json = contains(Strings{"true", "false"}, lower(text)) ? Json(lower(text) == "true")
           : parse_number(text) && Json::accept(text)      ? Json::parse(text)
                                                           : Json(text);
  }
  return json;
}

JudgingProgram read_python_checker(const Yaml& name, const Descriptor& problem) {
  const std::string source = read_text(dmoj_file(name, problem.folder), kMiB);
  for (const std::string& line : split(source, '\n')) {
    if (matches_any({"*import dmoj*", "*from dmoj*"}, line) &&
        !matches_any({"*from dmoj.result import CheckerResult", "*from dmoj.utils.unicode import*",
                      "*from dmoj.error import InternalError"},
                     std::string(trim(line))))
      name.fail("a checker that has '" + excerpt(trim(line)) + "' is not supported");
  }
  return {{"python", {{"main.py", std::string(dmoj_checker_py)}, {"module", source, true}}},
          Convention::coci};
}

void read_signature_grader(const Yaml& yaml, const Registry& registry, Descriptor& problem) {
  yaml.allow_keys("entry header allow_main");
  const SourceFile header{fs::path(yaml["header"].text()).filename(),
                          read_text(dmoj_file(yaml["header"], problem.folder), kMiB)};
  const std::string entry = read_text(dmoj_file(yaml["entry"], problem.folder), kMiB);
  problem.build.prelude =
      fmt::format("#include \"{}\"\n{}#line 1\n", header.name,
                  yaml["allow_main"].boolean_or(false) ? "" : "#define main unused_main\n");
  for (const std::string& id : c_family(registry)) {
    problem.build.provided[id].insert(
        problem.build.provided[id].end(),
        {header, {"signature-grader" + registry.languages.at(id).extensions[0], entry}});
    problem.build.flags[id] = {"-DSIGNATURE_GRADER"};
  }
  allow_languages(c_family(registry), problem);
}

}  // namespace

fs::path dmoj_file(const Yaml& name, const fs::path& folder) {
  if (!sandbox::is_within(name.path(), folder) || !fs::is_regular_file(name.path()))
    name.expected("a file in the problem's folder");
  return name.path();
}

Submission read_dmoj_program(const Yaml& files, const Yaml& language, const fs::path& folder,
                             const Registry& registry) {
  const std::string key = language.text_or("");
  const auto known =
      std::ranges::find_if(kDmojLanguages, [&](const auto& each) { return key.starts_with(each.first); });
  if (language && key != "C" && known == kDmojLanguages.end())
    language.fail("the language " + excerpt(key) + " is not supported");
  std::vector<fs::path> paths;
  for (const Yaml& file : files.items()) {
    if (paths.emplace_back(dmoj_file(file, folder)).extension() == ".py2")
      file.fail("Python 2 is not supported");
  }
  if (paths.empty()) files.expected("the program's source files");
  return read_submission(paths, {.language = key == "C" ? "c" : language ? known->second : ""}, registry);
}

bool read_dmoj_judging(const Yaml& yaml, const Registry& registry, Descriptor& problem) {
  Checking& checking = problem.checking;
  checking.plugin.clear();
  if (const Yaml grader = yaml["signature_grader"]) {
    read_signature_grader(grader, registry, problem);
  } else if (const Yaml interactive = yaml["interactive"]) {
    problem.task = {"interactive", {{"interactor", read_bridged(interactive, true, registry, problem)}}};
    if (!yaml["unbuffered"].boolean_or(false)) return false;
    problem.task.settings["environment"] = {"PYTHONUNBUFFERED=1"};
    for (const std::string& id : c_family(registry))
      problem.build.provided[id] = {unbuffering_source(registry.languages.at(id))};
    // Others would have to flush, where the problem promises that they need not.
    allow_languages(concatenated(c_family(registry), split_words("python pypy java javascript go rust")),
                    problem);
    return false;
  }
  const Yaml checker = yaml["checker"];
  if (checker.is_mapping()) checker.allow_keys("name args");
  const Yaml name = checker.is_mapping() ? checker["name"] : checker;
  if (name.text_or("") == "bridged" && checker.is_mapping()) {
    checking.checkers = {read_bridged(checker["args"], false, registry, problem)};
    return false;
  }
  const std::string arguments = checker.is_mapping() ? json_from(checker["args"]).dump() : "{}";
  if (contains(name.text_or(""), ".")) {
    checking.checkers = {read_python_checker(name, problem)};
    checking.arguments = {arguments};
    return true;
  }
  checking.plugin = "dmoj";
  checking.arguments = {name.text_or("standard"), arguments};
  try {
    registry.checkers.at(checking.plugin).require_valid(checking.arguments);
  } catch (const InputError& error) {
    checker.fail(error.what());
  }
  return false;
}

}  // namespace grader
