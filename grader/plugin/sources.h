#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "plugin/parts.h"
#include "plugin/registry.h"

namespace grader {

/// Limits on one submission, all files together.
inline constexpr std::int64_t kMaxSourceBytes = 1 * kMiB;
inline constexpr std::size_t kMaxSourceFiles = 100;

struct SourceOptions {
  /// Empty: by the files' extensions.
  std::string language;
  /// For files that are not Unicode. Empty: their bytes pass as they are.
  std::string encoding;
  Parts parts;

  /// Whether a folder's files that git ignores are left out.
  bool follows_git = false;

  Strings wanted_languages() const { return concatenated(parts.languages, {lower(language)}); }
};

/// A file's name as the judge uses it: composed, printable, and without a ".txt" that Notepad added.
std::string clean_source_name(const std::string& name, const Registry& registry);

/// Turns files as they were saved into a submission. Throws InputError if they are empty, binary, too
/// large, or not in one known language.
Submission make_submission(std::vector<SourceFile> files, const SourceOptions& options,
                           const Registry& registry);

/// The files of a folder that a submission is chosen from, relative to it.
std::vector<std::filesystem::path> candidates_in(const std::filesystem::path& folder,
                                                 const SourceOptions& options);

/// Makes the names relative to the deepest folder that holds all the files.
void drop_common_folders(std::vector<SourceFile>& files);

/// Like make_submission, for files and folders on disk. Of a folder, only sources and headers are taken.
Submission read_submission(const std::vector<std::filesystem::path>& paths, const SourceOptions& options,
                           const Registry& registry);

/// Hash of the files' content, without their names.
std::string content_hash(const Submission& submission);

}  // namespace grader
