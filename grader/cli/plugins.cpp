#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/context.h"
#include "course/report/reporters.h"
#include "io/json.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"

namespace grader {
namespace {

struct Listed {
  std::string kind;
  std::string name;
  std::string origin = "built in";
  /// "ok", "fail", "missing" (its toolchain), or "none" where there is no self-test.
  std::string status = "none";
  std::string detail;
};

void test_checker(const Checker& checker, const OutsidePlugin::SelfTest& test, const fs::path& folder) {
  write_file(folder / "input", test.input);
  write_file(folder / "answer", test.answer);
  for (const bool right : {true, false}) {
    write_file(folder / "output", right ? test.right : test.wrong);
    const CheckResult result =
        checker.check({folder / "input", folder / "answer", folder / "output", test.arguments});
    const bool full_marks =
        result.score && result.score->decides_verdict && result.score->value >= result.score->out_of;
    if ((result.accepted || full_marks) != right)
      throw std::runtime_error(right ? "it rejects the right output: " + result.message
                                     : "it accepts the wrong output");
  }
}

void test_importer(const Importer& importer, const OutsidePlugin::SelfTest& test, const fs::path& folder) {
  write_file(folder / "file", "");
  const std::optional<Claim> claim =
      importer({{test.path, DownloadEntry::Kind::text, folder / "file"}}).at(0);
  if (!claim || claim->student_id != test.student)
    throw std::runtime_error(fmt::format("it does not give {} to {}", test.path, test.student));
}

/// Throws if it fails. False if the plugin has none.
bool self_test(const Listed& plugin, Runner& runner) {
  const Registry& registry = runner.registry();
  const OutsidePlugin* outside = registry.outside_plugin(plugin.kind, plugin.name);
  const sandbox::OwnedFolder folder = runner.state().scratch_folder();
  if (plugin.kind == "language") {
    runner.self_test(registry.languages.at(plugin.name), true);
  } else if (plugin.kind == "checker") {
    const OutsidePlugin::SelfTest plain{.answer = "1 2\n", .right = "1 2\n", .wrong = "1 3\n"};
    test_checker(registry.checkers.at(plugin.name), outside == nullptr ? plain : outside->self_test,
                 folder.path());
  } else if (plugin.kind == "reporter") {
    const Grade grade{
        .problem = "sum", .language = "c", .verdict = Verdict::accepted, .score = 100, .max_score = 100};
    registry.reporters.at(plugin.name)(gradebook_of(grade, "Sum", "student"), folder.path());
  } else if (outside != nullptr) {
    test_importer(registry.importers.at(plugin.name), outside->self_test, folder.path());
  } else {
    return false;
  }
  return true;
}

void run_self_tests(std::vector<Listed>& plugins, Runner& runner) {
  for_each_index(plugins.size(), runner.sandbox().slots(), [&](std::size_t i) {
    try {
      if (self_test(plugins[i], runner)) plugins[i].status = "ok";
    } catch (const std::exception& error) {
      plugins[i].status = dynamic_cast<const MissingTool*>(&error) != nullptr && plugins[i].kind == "language"
                              ? "missing"
                              : "fail";
      plugins[i].detail = printable(error.what());
    }
  });
}

std::vector<Listed> list_plugins(const Registry& registry) {
  std::vector<Listed> plugins;
  for (const std::string& name : registry.languages.names())
    plugins.push_back({"language", name, registry.languages.at(name).origin});
  for (const auto& [kind, names] : {std::pair{"checker", registry.checkers.names()},
                                    {"importer", registry.importers.names()},
                                    {"reporter", registry.reporters.names()}}) {
    for (const std::string& name : names) {
      plugins.push_back({kind, name});
      if (const OutsidePlugin* outside = registry.outside_plugin(kind, name))
        plugins.back().origin = outside->origin;
    }
  }
  return plugins;
}

}  // namespace

int run_plugins(Context& context) {
  std::vector<Listed> plugins = list_plugins(context.registry);
  context.terminal.status("trying each plugin");
  try {
    run_self_tests(plugins, context.runner());
  } catch (const sandbox::Unavailable& error) {
    log_warning(std::string("no self-test can run: ") + error.what());
  }
  context.terminal.status("");

  Json list = Json::array();
  for (const Listed& plugin : plugins) {
    const Style worse = plugin.status == "fail" ? Style::bad : Style::caution;
    context.terminal.line({{fmt::format("{:<10}", plugin.kind)},
                           {fmt::format("{:<16} ", plugin.name), Style::strong},
                           {fmt::format("{:<8}", plugin.status == "none" ? "-" : plugin.status),
                            plugin.detail.empty() ? Style::good : worse},
                           {plugin.origin, Style::faint}});
    context.terminal.block(plugin.detail, 10, Style::faint);
    list.push_back({{"kind", plugin.kind},
                    {"name", plugin.name},
                    {"origin", plugin.origin},
                    {"self_test", plugin.status},
                    {"detail", plugin.detail}});
  }
  context.print_json({{"plugins", list}, {"errors", context.registry.errors}});
  if (!context.registry.errors.empty()) return kBadInput;
  return std::ranges::count(plugins, "fail", &Listed::status) > 0 ? kNotAccepted : kDone;
}

}  // namespace grader
