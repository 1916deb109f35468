#include "build/compile_log.h"

#include <fmt/core.h>

#include <set>
#include <string_view>

#include "build/failure.h"
#include "io/text.h"
#include "language/tokens.h"

namespace grader {
namespace {

/// The first errors are the ones that matter.
constexpr std::size_t kMaxLogBytes = 16 * kKiB;

}  // namespace

bool lacks_entry_point(const Recipe& recipe, const Program& program) {
  return !recipe.is_part() && !program.language->entry.types.empty() && program.layout.entry.empty();
}

std::string mismatch_log(const Recipe& recipe, const std::string& errors) {
  std::string log = fmt::format("error: your code compiles by itself, but {}\n", trim(recipe.mismatch));
  // Only the first name, since a program can make the errors spell out what it finds in a hidden file.
  for (const std::string& line : split(replace_all(replace_all(errors, "‘", " "), "’", " "), '\n')) {
    for (const char* mark : {"error: ", "undefined ", "multiple definition ", "symbol: "}) {
      if (!contains(line, mark)) continue;
      for (const Token& token :
           tokenize(std::string_view(line).substr(line.find(mark) + std::strlen(mark)), {})) {
        if (contains(recipe.public_names, token.text))
          return fmt::format("{}note: the trouble concerns {}\n", log, token.text);
      }
    }
  }
  return log;
}

std::string compile_log(const Recipe& recipe, const Program& program, const sandbox::Result& result,
                        const sandbox::Limits& limits) {
  const Submission& submission = recipe.sources;
  std::string log = printable(std::string_view(result.errors).substr(0, kMaxLogBytes));
  if (result.errors.size() > kMaxLogBytes) log += "\n[the rest is cut]";
  if (!log.empty() && !log.ends_with('\n')) log += '\n';
  for (std::size_t i = 0; i < submission.files.size(); ++i) {
    log = replace_all(log, program.layout.names[i] + ":", submission.files[i].name + ":");
  }

  if (result.succeeded()) {
    if (lacks_entry_point(recipe, program)) {
      log += fmt::format("error: nothing to start; no class has '{}...)'\n", program.language->entry.marker);
    }
    return log;
  }
  if (result.ending != sandbox::Ending::exited || log.empty()) {
    log += fmt::format("error: the compiler {}\n", describe_ending(result, limits));
  }
  if (result.ending == sandbox::Ending::file_limit)
    log +=
        "note: an array with an initialiser is stored whole in the program, however few values are given.\n";
  for (const Hint& hint : program.language->failures.hints) {
    if (contains_any(result.errors, hint.when)) {
      log += fmt::format("hint: {}\n", trim(hint.say));
    }
  }
  for (const SourceFile& file : submission.files) {
    if (is_utf8(file.text)) continue;
    log += fmt::format(
        "hint: {} is not saved as UTF-8, which may be the cause. Save it as UTF-8, or name its encoding: "
        "--encoding CP949, for example.\n",
        file.name);
  }
  return log;
}

bool has_hint(const std::string& log) {
  return contains(log, "\nhint: ");
}

}  // namespace grader
