#include "judge/checker_kind.h"

#include <memory>
#include <stdexcept>
#include <string>

#include "build/outside_plugin.h"
#include "core/problem.h"
#include "core/strings.h"
#include "intake/tool_sources.h"
#include "io/files.h"
#include "io/yaml.h"
#include "judge/tasks/program_checker.h"
#include "plugin/checker.h"
#include "plugin/dmoj_checker.h"
#include "plugin/prompt_checker.h"
#include "plugin/rows_checker.h"
#include "plugin/token_checker.h"

namespace grader {
namespace {

/// A checker must accept `right` and reject `wrong`.
struct CheckerSelfTest {
  std::string input;
  std::string answer = "1 2\n";
  std::string right = "1 2\n";
  std::string wrong = "1 3\n";
  Strings arguments;

  void run(const Checker& checker, const fs::path& folder) const {
    write_file(folder / "input", input);
    write_file(folder / "answer", answer);
    for (const bool is_right : {true, false}) {
      write_file(folder / "output", is_right ? right : wrong);
      const CheckerResult result =
          checker.check({folder / "input", folder / "answer", folder / "output", arguments});
      const bool full_marks =
          result.score && result.score->decides_verdict && result.score->value >= result.score->out_of;
      if ((result.accepted || full_marks) != is_right)
        throw std::runtime_error(is_right ? "it rejects the right output: " + result.message
                                          : "it accepts the wrong output");
    }
  }
};

void add_checker(Registry& registry, const std::string& name, const std::shared_ptr<const Checker>& checker,
                 const fs::path& origin, const CheckerSelfTest& test) {
  registry.checkers.add(name, checker, {origin, [=](const fs::path& folder) { test.run(*checker, folder); }});
}

}  // namespace

PluginKind checker_kind(Registry& registry, const LazyBuildTools& tools) {
  for (const auto& [name, comparison] : bundled_comparisons())
    add_checker(registry, name, std::make_shared<TokenChecker>(comparison), {}, {});
  add_checker(registry, "rows", std::make_shared<RowsChecker>(), {}, {});
  add_checker(registry, "dmoj", std::make_shared<DmojChecker>(), {}, {});
  add_checker(registry, "prompts", std::make_shared<PromptChecker>(), {},
              {.right = "Two numbers: 1 and 2\n"});
  return {registry.checkers, [&registry, tools](const fs::path& folder) {
            const OutsidePlugin plugin =
                load_outside_plugin(registry.checkers.kind(), folder, "convention self_test", registry);
            const JudgingProgram program{plugin.program, read_convention(plugin.manifest["convention"])};
            const Yaml test = plugin.manifest["self_test"];
            test.allow_keys("input answer right wrong arguments");
            add_checker(registry, plugin.name,
                        std::make_shared<ProgramChecker>(program, plugin.limits, plugin.role, tools), folder,
                        {test["input"].text_or(""), test["answer"].text(), test["right"].text(),
                         test["wrong"].text(), test["arguments"].texts()});
          }};
}

}  // namespace grader
