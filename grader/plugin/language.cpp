#include "plugin/language.h"

#include <cmath>

#include "io/files.h"
#include "io/hash.h"
#include "io/yaml.h"

namespace grader {
namespace {

Strings required_list(const Yaml& yaml) {
  if (yaml.items().empty()) yaml.expected("a list with at least one item");
  return yaml.texts();
}

Strings read_extensions(const Yaml& yaml) {
  Strings extensions;
  for (const Yaml& item : yaml.items()) {
    if (!extensions.emplace_back(lower(item.text())).starts_with('.'))
      item.expected("an extension, such as .py");
  }
  return extensions;
}

Allowance read_allowance(const Yaml& yaml) {
  yaml.allow_keys("time_factor extra_time memory_factor extra_memory runtime_memory");
  Allowance allowance;
  if (const Yaml value = yaml["time_factor"]) allowance.time_factor = value.number(1, 100);
  if (const Yaml value = yaml["extra_time"])
    allowance.extra_time = value.duration({}, std::chrono::minutes(1));
  if (const Yaml value = yaml["memory_factor"]) allowance.memory_factor = value.number(1, 100);
  if (const Yaml value = yaml["extra_memory"]) allowance.extra_memory = value.size(0, 4 * kGiB);
  if (const Yaml value = yaml["runtime_memory"]) allowance.runtime_memory = value.size(0, 4 * kGiB);
  return allowance;
}

Syntax read_syntax(const Yaml& yaml) {
  yaml.allow_keys("line_comment block_comment quotes keywords connectives narrower");
  Syntax syntax{yaml["line_comment"].text_or(""), yaml["block_comment"].texts(), yaml["quotes"].texts(),
                split_words(yaml["keywords"].text_or("")), yaml["connectives"].texts()};
  for (const auto& [wide, narrow] : yaml["narrower"].entries())
    syntax.narrower.emplace_back(wide, narrow.text());
  if (yaml["block_comment"] && syntax.block_comment.size() != 2)
    yaml["block_comment"].expected("a start and an end");
  std::ranges::stable_sort(syntax.quotes, std::greater(), &std::string::size);
  return syntax;
}

Shortcuts read_shortcuts(const Yaml& yaml) {
  yaml.allow_keys("with_tool header_line whole_library precompile use_precompiled");
  Shortcuts shortcuts;
  for (const auto& [tool, arguments] : yaml["with_tool"].entries())
    shortcuts.with_tool.emplace_back(tool, arguments.texts());
  if (!yaml["header_line"] && !yaml["use_precompiled"]) return shortcuts;
  shortcuts.header_line = yaml["header_line"].texts();
  if (yaml["header_line"] && shortcuts.header_line.size() != 2)
    yaml["header_line"].expected("a start and an end");
  shortcuts.whole_library = yaml["whole_library"].texts();
  shortcuts.precompile = required_list(yaml["precompile"]);
  shortcuts.use_precompiled = required_list(yaml["use_precompiled"]);
  return shortcuts;
}

EntryRule read_entry_rule(const Yaml& yaml) {
  yaml.allow_keys("marker types exported namespace imports");
  return {yaml["marker"].text_or(""), yaml["types"].texts(), yaml["exported"].text_or(""),
          yaml["namespace"].text_or(""), yaml["imports"].texts()};
}

std::int64_t scaled(std::int64_t amount, double factor) {
  return std::llround(static_cast<double>(amount) * factor);
}

}  // namespace

Limits Language::limits_for(const Limits& problem) const {
  Limits limits = problem;
  if (problem.allowances) {
    limits.time = Milliseconds(scaled(problem.time.count(), allowance.time_factor)) + allowance.extra_time;
    limits.memory_bytes = scaled(problem.memory_bytes, allowance.memory_factor) + allowance.extra_memory;
  }
  limits.memory_bytes = std::max(limits.memory_bytes, problem.memory_bytes + allowance.runtime_memory);
  return limits;
}

Language load_language(const fs::path& folder) {
  const fs::path manifest = folder / "plugin.yaml";
  const Yaml yaml = Yaml::load(manifest);
  yaml["protocol"].require_version(1);
  yaml.allow_keys(
      "protocol name extensions headers preferred incidental aliases in_packages tools_only shortcuts "
      "package locate "
      "paths "
      "environment uses prepare compile run syntax entry "
      "allowance memory_errors crash_errors too_large_to_link hints self_test");
  if (!yaml["extensions"]) yaml["extensions"].expected("a list such as [.py]");
  Language language{.id = folder.filename(),
                    .name = yaml["name"].text_or(folder.filename()),
                    .origin = folder,
                    .version = hash_of(read_own_file(manifest)),
                    .extensions = read_extensions(yaml["extensions"]),
                    .headers = read_extensions(yaml["headers"]),
                    .preferred = yaml["preferred"].boolean_or(false),
                    .incidental = yaml["incidental"].boolean_or(false),
                    .aliases = yaml["aliases"].texts(),
                    .in_packages = yaml["in_packages"].text_or(""),
                    .tools_only = yaml["tools_only"].boolean_or(false),
                    .package = yaml["package"].text_or(""),
                    .locate = yaml["locate"].texts(),
                    .paths = yaml["paths"].texts(),
                    .uses = yaml["uses"].texts(),
                    .prepare = yaml["prepare"].texts(),
                    .compile = yaml["compile"].texts(),
                    .run = required_list(yaml["run"]),
                    .shortcuts = read_shortcuts(yaml["shortcuts"]),
                    .syntax = read_syntax(yaml["syntax"]),
                    .entry = read_entry_rule(yaml["entry"]),
                    .allowance = read_allowance(yaml["allowance"]),
                    .memory_errors = yaml["memory_errors"].texts(),
                    .crash_errors = yaml["crash_errors"].texts(),
                    .too_large_to_link = yaml["too_large_to_link"].texts(),
                    .self_test = yaml["self_test"].text()};
  if (language.extensions.empty()) yaml["extensions"].expected("at least one extension");
  for (const auto& [name, value] : yaml["environment"].entries()) {
    language.environment.push_back(name + "=" + value.text());
  }
  for (const Yaml& hint : yaml["hints"].items()) {
    hint.allow_keys("when say");
    language.hints.push_back({required_list(hint["when"]), hint["say"].text()});
  }
  return language;
}

}  // namespace grader
