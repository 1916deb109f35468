#include "language/entry_point.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "io/files.h"
#include "language/tokens.h"
#include "sandbox/command.h"

namespace grader {
namespace {

/// No file can be named after a longer type, and the bound keeps a hostile source from costing much.
constexpr std::size_t kMaxNameBytes = 255;

struct Outline {
  std::string exported_type;
  bool has_marker = false;
  /// The qualified name of the likeliest type that holds the marker.
  std::string entry_type;
};

bool starts_with_tokens(std::span<const Token> tokens, const std::vector<Token>& wanted) {
  return !wanted.empty() && tokens.size() >= wanted.size() &&
         std::ranges::equal(tokens.first(wanted.size()), wanted, {}, &Token::text, &Token::text);
}

Outline outline_of(const SourceFile& file, const Language& language) {
  const EntryRule& rule = language.entry;
  const std::vector<Token> tokens = tokenize(file.text, language.syntax);
  const std::vector<Token> marker = tokenize(rule.marker, language.syntax);
  Outline outline;
  std::string prefix;
  Strings open_types;  // one for each open brace; empty for a block that is no type
  std::string declared;
  bool exported = false;
  bool in_namespace_line = false;
  int best_rank = -1;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (text == "{" || text == "}" || text == ";") {
      if (text == "{") open_types.push_back(declared);
      if (text == "}" && !open_types.empty()) open_types.pop_back();
      if (in_namespace_line) prefix += ".";
      declared.clear();
      exported = in_namespace_line = false;
    } else if (in_namespace_line) {
      prefix += text;
    } else if (open_types.empty() && text == rule.namespace_keyword) {
      in_namespace_line = true;
    } else if (open_types.empty() && text == rule.exported) {
      exported = true;
    } else if (contains(rule.types, text) && i + 1 < tokens.size() &&
               tokens[i + 1].kind == Token::Kind::word) {
      declared = tokens[i + 1].text.substr(0, kMaxNameBytes);
      if (exported && outline.exported_type.empty()) outline.exported_type = declared;
    } else if (starts_with_tokens(std::span(tokens).subspan(i), marker)) {
      outline.has_marker = true;
      if (open_types.empty() || open_types.size() > 8 || contains(open_types, "")) continue;
      const std::string type = join(open_types, "$");
      const int rank = (type == "Main" ? 4 : 0) + (type == outline.exported_type ? 2 : 0) +
                       (open_types.size() == 1 ? 1 : 0);
      if (rank > best_rank) outline.entry_type = prefix + type;
      best_rank = std::max(best_rank, rank);
    }
  }
  return outline;
}

/// The name under which the toolchain gets a source file.
std::string name_for_compiling(const SourceFile& file, const Outline& outline, const Language& language) {
  fs::path name = file.name;
  if (!language.entry.exported.empty()) {
    const bool usable = !outline.exported_type.empty() && outline.exported_type.size() < 200;
    if (usable) name.replace_filename(outline.exported_type);
    name.replace_extension(language.extensions[0]);
  }
  // What `prepare` left takes this name in the compiler's folder.
  const bool is_taken = !language.prepare.empty() && names_collide(name, sandbox::kProgramFolder);
  return is_taken ? "_" + name.string() : name.string();
}

void require_distinct(const Strings& names, const Submission& submission) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string& own = submission.files[i].name;
    for (std::size_t j = 0; j < i; ++j) {
      const std::string& other = submission.files[j].name;
      if (own == other || names[i] == names[j])
        throw InputError(
            fmt::format("{}: another file of the submission is also {}", own, own == other ? own : names[i]));
      if (names_collide(own, other) || names_collide(names[i], names[j]))
        throw InputError(fmt::format("{} and {}: one name is used for both a file and a folder", other, own));
    }
  }
}

/// Keeps the candidates that pass the test, unless none does.
template <typename Test>
void narrow(std::vector<std::size_t>& candidates, const Test& test) {
  if (std::ranges::any_of(candidates, test)) std::erase_if(candidates, std::not_fn(test));
}

}  // namespace

Layout lay_out(const Submission& submission, const Language& language) {
  Layout layout;
  std::vector<Outline> outlines;
  std::vector<std::size_t> candidates;
  Strings imported;
  for (const SourceFile& file : submission.files) {
    const Outline& outline = outlines.emplace_back(file.is_data ? Outline() : outline_of(file, language));
    if (file.is_data) {
      layout.names.push_back(file.name);
      layout.data.push_back(file.name);
      continue;
    }
    std::ranges::move(imported_names(file, language), std::back_inserter(imported));
    const std::string& name = layout.names.emplace_back(name_for_compiling(file, outline, language));
    if (contains(language.headers, extension_of(file.name))) continue;
    layout.sources.push_back(name);
    candidates.push_back(layout.names.size() - 1);
  }

  require_distinct(layout.names, submission);
  if (candidates.empty())
    throw InputError(
        "no source file is left to compile; one may be named like a file that the problem provides");

  narrow(candidates, [&](std::size_t i) { return !outlines[i].entry_type.empty(); });
  narrow(candidates, [&](std::size_t i) {
    const std::string stem = fs::path(layout.names[i]).stem();
    return !contains(imported, stem) && stem != "__init__";
  });
  narrow(candidates, [&](std::size_t i) { return is_named_main(layout.names[i]); });
  narrow(candidates, [&](std::size_t i) { return outlines[i].has_marker; });
  const std::string commands = join(language.compile, " ") + join(language.run, " ");
  const bool needs_one = contains(commands, "{main}") || !outlines.at(candidates.at(0)).entry_type.empty();
  if (candidates.size() > 1 && needs_one) {
    throw InputError(fmt::format("cannot tell whether the program starts in {} or {}; name that file main{}",
                                 submission.files[candidates[0]].name, submission.files[candidates[1]].name,
                                 language.extensions[0]));
  }
  layout.main = layout.names[candidates[0]];
  layout.entry = outlines[candidates[0]].entry_type;
  return layout;
}

bool is_named_main(const std::string& name) {
  return contains(Strings{"main", "__main__"}, lower(fs::path(name).stem().native()));
}

bool names_collide(const std::string& first, const std::string& second) {
  return first == second || first.starts_with(second + "/") || second.starts_with(first + "/");
}

Strings imported_names(const SourceFile& file, const Language& language) {
  if (language.entry.imports.empty()) return {};
  const std::string own = fs::path(file.name).stem();
  Strings names;
  int import_line = 0;
  for (const Token& token : tokenize(file.text, language.syntax)) {
    if (token.line == import_line && token.kind == Token::Kind::word && token.text != own)
      names.emplace_back(token.text);
    if (contains(language.entry.imports, token.text)) import_line = token.line;
  }
  return names;
}

bool has_entry_point(const SourceFile& file, const Language& language) {
  return outline_of(file, language).has_marker;
}

}  // namespace grader
