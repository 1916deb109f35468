#include "language/command_line.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "core/units.h"
#include "sandbox/command.h"

namespace grader {
namespace {

/// A name that no tool takes for an option or for a file of options.
std::string as_argument(const std::string& name) {
  return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

/// For a placeholder that stands for a list of files.
std::optional<Strings> files_named_by(const std::string& word, const Layout& layout) {
  if (word == "{sources}") return layout.sources;
  if (word == "{suite}") return layout.suite;
  if (word == "{suite_data}") return layout.suite_data;
  if (word != "{sources_but_suite}") return std::nullopt;
  Strings others = layout.sources;
  std::erase_if(others, [&](const std::string& name) { return contains(layout.suite, name); });
  return others;
}

}  // namespace

Strings expand(const Strings& pattern, const Layout& layout, std::int64_t heap_bytes, const Strings& flags) {
  Strings argv;
  for (std::string word : pattern) {
    if (word == "{flags}") {
      argv.insert(argv.end(), flags.begin(), flags.end());
      continue;
    }
    if (const std::optional<Strings> files = files_named_by(word, layout)) {
      std::ranges::transform(*files, std::back_inserter(argv), as_argument);
      continue;
    }
    word = replace_all(word, "{program}", sandbox::kProgramFolder);
    if (const bool is_own = contains(word, "{own}"); is_own || contains(word, "{provided}")) {
      for (const std::string& name : is_own ? layout.own : layout.provided)
        argv.push_back(replace_all(word, is_own ? "{own}" : "{provided}", as_argument(name)));
      continue;
    }
    if (contains(word, "{folders}")) {
      std::set<std::string> folders{"."};
      for (const std::string& name : layout.names) {
        if (contains(name, "/")) folders.insert("./" + name.substr(0, name.rfind('/')));
      }
      for (const std::string& folder : folders) argv.push_back(replace_all(word, "{folders}", folder));
      continue;
    }
    // Runtimes keep a stack's size in 32 bits.
    word = replace_all(word, "{stack_kib}", std::to_string(std::min(heap_bytes, 1 * kGiB) / kKiB));
    word = replace_all(word, "{heap_mib}", std::to_string(heap_bytes / kMiB));
    // The student's own text goes in last, so that nothing in it is expanded.
    argv.push_back(contains(word, "{entry}") ? replace_all(word, "{entry}", layout.entry)
                                             : replace_all(word, "{main}", as_argument(layout.main)));
  }
  return argv;
}

}  // namespace grader
