#include "problem/formats/doctests.h"

#include <fmt/format.h>

#include <string>

#include "core/strings.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "language/declarations.h"
#include "language/tokens.h"

namespace grader {

namespace {

std::string doctest_case(std::size_t number, const std::string& title, const std::string& module,
                         const std::string& literal) {
  return fmt::format("\n\ndef test_{}():\n    {}\n    _run_examples({}, {})\n", number,
                     json_text(title, true), module, literal);
}

std::string cases_of_module(const SourceFile& file, const Syntax& python) {
  const std::string module = replace_all(fs::path(file.name).replace_extension().native(), "/", ".");
  const std::vector<Declaration> declarations = declarations_in(file.text, python);
  std::string cases;
  std::size_t count = 0;
  for (const Token& token : tokenize(file.text, python)) {
    if (token.kind != Token::Kind::string || !contains(token.text, ">>>")) continue;
    const auto offset = static_cast<std::size_t>(token.text.data() - file.text.data());
    Strings names;
    for (const Declaration& each : declarations) {
      if (each.kind != Declaration::Kind::statement && each.begin <= offset && offset < each.end &&
          !each.names.empty())
        names.push_back(each.names[0]);
    }
    const bool is_raw = offset > 0 && (file.text[offset - 1] == 'r' || file.text[offset - 1] == 'R');
    cases += doctest_case(++count, names.empty() ? module : join(names, "."), "_module",
                          (is_raw ? "r" : "") + std::string(token.text));
  }
  return cases.empty() ? ""
                       : fmt::format("import importlib\n\n_module = importlib.import_module({})\n{}",
                                     Json(printable(module)).dump(), cases);
}

}  // namespace

std::vector<SourceFile> suite_of_doctests(const std::vector<SourceFile>& files, const Syntax& python) {
  std::vector<SourceFile> suite;
  for (const SourceFile& file : files) {
    const bool is_module = extension_of(file.name) == ".py";
    const std::string cases = is_module ? cases_of_module(file, python)
                              : contains(file.text, ">>> ")
                                  ? doctest_case(1, file.name, "None", json_text(file.text, true))
                                  : "";
    if (!cases.empty()) suite.push_back({fmt::format("test_examples_{}.py", suite.size() + 1), cases});
    if (cases.empty() && !is_module) suite.push_back(file);
  }
  return suite;
}

}  // namespace grader
