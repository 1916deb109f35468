#include "language/command_line.h"

#include <algorithm>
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

}  // namespace

Strings expand(const Strings& pattern, const Layout& layout, std::int64_t heap_bytes, const Strings& flags) {
  Strings argv;
  for (std::string word : pattern) {
    if (word == "{flags}") {
      argv.insert(argv.end(), flags.begin(), flags.end());
      continue;
    }
    if (word == "{sources}") {
      std::ranges::transform(layout.sources, std::back_inserter(argv), as_argument);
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
