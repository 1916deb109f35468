#include "intake/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string_view>

#include "core/error.h"
#include "core/strings.h"
#include "intake/file_languages.h"
#include "io/archive.h"
#include "io/files.h"
#include "io/git.h"
#include "io/hash.h"
#include "io/text.h"
#include "language/entry_point.h"
#include "language/language.h"

namespace grader {
namespace {

const Language& language_for_files(const std::vector<SourceFile>& files, const SourceOptions& options,
                                   const Registry& registry) {
  if (!options.rules.takes_programs()) return registry.languages.at(kNoLanguage);
  if (!options.language.empty()) {
    const Language& language = registry.languages.at(lower(options.language));
    if (language.tools_only) throw InputError(language.id + " is not a language for submissions");
    return language;
  }
  const Language* chosen = nullptr;
  const Strings names = names_of(files);
  const FileLanguages languages(registry, names, options.rules.part_languages);
  // Beside a program in a language that the problem takes, a file in another is a script or data.
  const auto is_taken = [&](const std::string& name) {
    const Language* language = languages.of(name);
    return language != nullptr &&
           contains(options.rules.languages, registry.meant_among(options.rules.languages, language->id));
  };
  const bool has_taken = std::ranges::any_of(names, is_taken);
  for (const SourceFile& file : files) {
    const Language* language = has_taken && !is_taken(file.name) ? nullptr : languages.of(file);
    if (language == nullptr || language == chosen) continue;
    if (chosen != nullptr && language->incidental && !chosen->incidental) continue;
    if (chosen != nullptr && chosen->incidental == language->incidental) {
      throw InputError(fmt::format("the files are in both {} and {}; choose one with --language", chosen->id,
                                   language->id));
    }
    chosen = language;
  }
  for (const std::string& name : names) {
    if (chosen == nullptr) chosen = language_taking_header(name, options.rules, registry);
  }
  if (chosen != nullptr)
    return registry.languages.at(registry.meant_among(options.rules.languages, chosen->id));
  throw InputError(
      fmt::format("{}: cannot tell the language from the file's name; use --language with one of: {}",
                  names.at(0), join(registry.submission_languages(), ", ")));
}

/// Where a comment in the first two lines names the file's encoding; empty if none does.
std::string_view declared_encoding(std::string_view text, const Syntax& syntax) {
  const std::string_view head = text.substr(0, text.find('\n', text.find('\n') + 1));
  for (const std::string& mark : syntax.encoding_marks) {
    const std::size_t at = head.find(mark);
    if (at == std::string_view::npos ||
        !trim(head.substr(head.rfind('\n', at) + 1)).starts_with(syntax.line_comment))
      continue;
    const std::string_view name = trim(head.substr(at + mark.size()));
    return name.substr(0, name.find_first_of(" \t\r\n;:"));
  }
  return {};
}

std::string source_text(const std::string& bytes, const std::string& legacy_encoding, const Syntax& syntax) {
  // The file's own word on its encoding is better than the class's, and the language acts on it.
  const std::string declared = lower(declared_encoding(bytes, syntax));
  std::string text =
      plain_text(bytes, declared.empty() || declared.starts_with("utf") ? legacy_encoding : "");
  const std::string_view outdated = is_utf8(text) && !is_utf8(bytes) ? declared_encoding(text, syntax) : "";
  if (!outdated.empty()) text.replace(outdated.data() - text.data(), outdated.size(), "utf-8");
  return text;
}

void require_within_limits(std::size_t files, std::int64_t bytes, const std::string& name) {
  if (files <= kMaxSourceFiles && bytes <= kMaxSourceBytes) return;
  throw InputError(fmt::format("{}: the submission is too large; the limit is {} in at most {} files", name,
                               format_size(kMaxSourceBytes), kMaxSourceFiles));
}

void require_relative(const std::string& name) {
  const Strings parts = split(name, '/');
  const auto is_bad = [](const std::string& part) {
    return part.empty() || part == "." || part == ".." || part.size() > 240;
  };
  if (name.size() > 1000 || parts.size() > 16 || std::ranges::any_of(parts, is_bad)) {
    throw InputError(fmt::format("'{}' is not a usable file name", excerpt(name)));
  }
}

/// The sources and headers in a folder.
std::vector<fs::path> sources_in(const fs::path& folder, const SourceOptions& options,
                                 const Registry& registry) {
  std::vector<fs::path> files = files_to_choose_from(folder, options);
  const auto name_of = [&](const fs::path& file) { return clean_source_name(file, registry); };
  Strings names;
  std::ranges::transform(files, std::back_inserter(names), name_of);
  const FileLanguages languages(registry, names, options.wanted_languages());
  if (options.rules.takes_programs() && std::ranges::none_of(names, [&](const std::string& name) {
        return languages.of(name) != nullptr ||
               language_taking_header(name, options.rules, registry) != nullptr;
      })) {
    throw InputError(folder.string() + ": the folder holds no source file");
  }
  std::vector<SourceFile> candidates;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Language* own = languages.of(names[i]);
    candidates.push_back(
        {names[i], own != nullptr && own->secondary ? read_file(folder / files[i], kMaxSourceBytes) : ""});
  }
  const Language& language = language_for_files(candidates, options, registry);
  std::erase_if(files, [&](const fs::path& file) {
    if (language.has_file(name_of(file)) || matches_any(options.rules.files, file.filename())) return false;
    return !options.rules.takes_all_files || fs::file_size(folder / file) > kMaxDataFileBytes ||
           is_binary(read_text(folder / file, kMaxDataFileBytes));
  });
  if (files.empty())
    throw InputError(fmt::format("{}: the folder holds no {} file", folder.string(), language.name));
  for (fs::path& file : files) file = folder / file;
  return files;
}

}  // namespace

std::string clean_source_name(const std::string& name, const Registry& registry) {
  // Toolchains take a backslash, as in the spelling of a stray byte, for an escape.
  std::string clean = replace_all(excerpt(composed(name), name.size() * 4), "\\", "_");
  if (extension_of(clean) != ".txt") return clean;
  std::string without = clean.substr(0, clean.size() - 4);
  return registry.language_of(without) != nullptr ? without : clean;
}

void require_usable_files(const std::vector<SourceFile>& files, const std::string& encoding) {
  std::int64_t bytes = 0;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const SourceFile& file = files[i];
    require_relative(file.name);
    require_within_limits(i + 1, bytes += std::ssize(file.text), file.name);
    if (is_archive_name(file.name))
      throw InputError(file.name + ": this is an archive; unpack it, and hand in the source files");
    if (is_binary(plain_text(file.text, encoding)))
      throw InputError(
          file.name +
          ": this is a binary file, not source code (if it is UTF-16 text, use --encoding UTF-16LE)");
  }
}

void require_within_rules(const std::vector<SourceFile>& files, const HandInRules& rules) {
  std::int64_t bytes = 0;
  std::set<std::string> names;
  for (const SourceFile& file : files) {
    require_relative(file.name);
    if (!names.insert(file.name).second) throw InputError(file.name + ": two files have this name");
    if ((bytes += std::ssize(file.text)) > rules.max_bytes || names.size() > kMaxFolderFiles)
      throw InputError(fmt::format("{}: the submission is too large; the limit is {} in at most {} files",
                                   file.name, format_size(rules.max_bytes), kMaxFolderFiles));
  }
}

Submission make_submission(std::vector<SourceFile> files, const SourceOptions& options,
                           const Registry& registry) {
  if (files.empty()) throw InputError("no source file was given");
  if (options.rules.takes_folder()) {
    require_within_rules(files, options.rules);
    std::ranges::sort(files, {}, &SourceFile::name);
    return {kNoLanguage, std::move(files)};
  }
  // Alone, it cannot be another program's data.
  if (const std::string stem = fs::path(files[0].name).replace_extension();
      files.size() == 1 && extension_of(files[0].name) == ".txt" &&
      FileLanguages(registry, {}).of(stem) != nullptr)
    files[0].name = stem;
  for (SourceFile& file : files) file.name = clean_source_name(file.name, registry);
  require_usable_files(files, options.encoding);
  for (SourceFile& file : files) {
    const Language* own = options.language.empty() ? registry.language_of(file.name)
                                                   : &registry.languages.at(lower(options.language));
    file.text = source_text(file.text, options.encoding, own == nullptr ? Syntax() : own->syntax);
  }
  const Language& language = language_for_files(files, options, registry);
  const auto is_header = [&](const SourceFile& file) {
    return contains(language.headers, extension_of(file.name));
  };
  const bool is_part = contains(options.rules.part_languages, language.id) || !options.rules.takes_programs();
  if (!is_part && std::ranges::all_of(files, is_header))
    throw InputError(files[0].name + ": a header alone is not a program");
  const auto is_blank = [&](const SourceFile& file) {
    return (!is_part && is_header(file)) || trim(file.text).empty();
  };
  if (std::ranges::all_of(files, is_blank))
    throw InputError((is_part ? files.begin() : std::ranges::find_if_not(files, is_header))->name +
                     ": the file is empty");
  std::ranges::sort(files, {}, &SourceFile::name);
  Submission submission{language.id, std::move(files)};
  lay_out(submission, language, is_part);  // an unclear entry point is bad input, not a verdict
  return submission;
}

std::optional<std::string> unicode_text(const SourceFile& file, const SourceOptions& options,
                                        const Registry& registry) {
  const Language* language = registry.language_of(file.name);
  const Syntax syntax = language == nullptr ? Syntax() : language->syntax;
  std::string text = source_text(file.text, options.encoding, syntax);
  if (const std::string_view declared = is_utf8(text) ? "" : declared_encoding(text, syntax);
      !declared.empty()) {
    const std::string encoding(declared);
    require_known_encoding(encoding);
    text = plain_text(text.replace(declared.data() - text.data(), declared.size(), "utf-8"), encoding);
  }
  return is_utf8(text) ? std::optional(text) : std::nullopt;
}

std::vector<fs::path> files_to_choose_from(const fs::path& folder, const SourceOptions& options) {
  std::vector<fs::path> files = files_under(folder);
  const std::optional<Repository> repository =
      options.follows_git ? Repository::around(folder) : std::nullopt;
  const auto is_ignored = [&](const fs::path& file) {
    return repository && repository->ignores(folder / file);
  };
  // A folder that is ignored as a whole was named on purpose.
  if (!std::ranges::all_of(files, is_ignored)) std::erase_if(files, is_ignored);
  return files;
}

void drop_common_folders(std::vector<SourceFile>& files) {
  fs::path base = files.empty() ? fs::path() : fs::path(files[0].name).parent_path();
  for (const SourceFile& file : files) {
    while (!sandbox::is_within(fs::path(file.name).parent_path(), base)) base = base.parent_path();
  }
  for (SourceFile& file : files) file.name = fs::path(file.name).lexically_relative(base);
}

Submission read_submission(const std::vector<fs::path>& paths, const SourceOptions& options,
                           const Registry& registry) {
  std::vector<fs::path> found;
  for (const fs::path& path : paths) {
    std::error_code reported_on_reading;
    const bool folder = fs::is_directory(path, reported_on_reading);
    for (const fs::path& file : folder ? sources_in(path, options, registry) : std::vector{path})
      found.push_back(file);
  }

  std::vector<SourceFile> files;
  std::int64_t bytes = 0;
  for (const fs::path& file : found) {
    if (file.empty()) throw InputError("the source file's name is empty");
    files.push_back({fs::absolute(file).lexically_normal(), read_file(file, kMaxSourceBytes)});
    require_within_limits(files.size(), bytes += std::ssize(files.back().text), file);
  }
  if (options.base.empty()) drop_common_folders(files);
  for (SourceFile& file : files) {
    if (!options.base.empty()) file.name = fs::path(file.name).lexically_relative(options.base);
  }
  return make_submission(std::move(files), options, registry);
}

std::string content_hash(const Submission& submission) {
  Strings texts;
  for (const SourceFile& file : submission.files) texts.push_back(file.text);
  return hash_of_parts(texts);
}

}  // namespace grader
