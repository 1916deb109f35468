#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/strings.h"
#include "core/units.h"
#include "language/language.h"
#include "language/references.h"
#include "plugin/file_languages.h"
#include "plugin/parts.h"
#include "plugin/reading.h"
#include "plugin/registry.h"
#include "plugin/sources.h"

namespace grader {

/// Of sources. Each is compared with each other one.
inline constexpr std::size_t kMaxProjectFiles = 3 * kMaxSourceFiles;
/// Of a file that is neither a source nor a header, and that a program may need.
inline constexpr std::int64_t kMaxDataFileBytes = 256 * kKiB;

/// All that one student handed in together: programs, their tests, drafts and data. It follows each
/// language's ways to refer to a file.
class Project {
 public:
  struct File {
    StoredFile stored;
    /// The last part of its name, and that without the extension.
    std::string name;
    std::string stem;
    /// Null for a header, and for data.
    const Language* language = nullptr;
    bool is_header = false;
    std::string hash;
    bool is_entry = false;
    bool is_test = false;
    References references;
  };

  /// `names` are those of all the files that may be added. See FileLanguages.
  Project(const Registry& registry, const Strings& names, const Strings& wanted = {})
      : registry_(registry), languages_(registry, names, wanted) {}

  const FileLanguages& languages() const { return languages_; }

  /// Returns its index. Throws InputError for a file that is binary, and a source that is empty.
  std::size_t add(StoredFile file, const std::string& encoding);
  void rename(std::size_t index, const std::string& name);
  const std::vector<File>& files() const { return files_; }

  /// If no source is in a language that `parts` has, its headers count as sources from now on.
  void admit_headers(const Parts& parts);

  /// Whether a program can start there, or a part that the problem takes.
  bool can_start(std::size_t index, const Parts& parts = {}) const;
  /// The other files that import or include it, tests apart.
  std::vector<std::size_t> users_of(std::size_t index) const;
  /// Whether it can start, and is neither a test nor a mere module.
  bool is_likely_start(std::size_t index) const;

  /// The files that it refers to, directly or not, and itself.
  std::set<std::size_t> needed_by(std::size_t start) const { return closure({start}, start); }
  /// The ways to build the program that starts there, the most natural first: with the helpers beside it,
  /// with only those that it refers to, and with the data that it names. Files that `belongs` refuses are
  /// taken only if they are referred to.
  std::vector<Reading> readings_from(std::size_t start, const std::function<bool(std::size_t)>& belongs,
                                     const Parts& parts) const;

 private:
  std::set<std::size_t> with_all_sources(std::set<std::size_t> chosen, std::size_t start,
                                         const std::function<bool(std::size_t)>& belongs) const;
  std::set<std::size_t> closure(std::set<std::size_t> chosen, std::size_t start) const;
  std::set<std::size_t> beside(std::size_t start, const std::function<bool(std::size_t)>& belongs) const;
  std::set<std::size_t> with_named_files(std::set<std::size_t> chosen, std::size_t start) const;
  Reading reading_of(const std::set<std::size_t>& chosen, std::size_t start) const;

  const Registry& registry_;
  FileLanguages languages_;
  std::vector<File> files_;
};

}  // namespace grader
