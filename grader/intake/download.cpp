#include "intake/download.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>

#include "core/bundled.h"
#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "intake/project.h"
#include "intake/sources.h"
#include "io/archive.h"
#include "io/files.h"
#include "io/text.h"
#include "language/language.h"

namespace grader {
namespace {

using Kind = DownloadEntry::Kind;

constexpr int kMaxNesting = 3;
constexpr int kMaxFolderDepth = 32;
constexpr std::size_t kMaxPathBytes = 1024;
constexpr const char* kLink = "a link or special file; links are not followed";

/// What an archive, with the archives inside it, may still unpack.
struct Budget {
  std::int64_t max_entries;
  std::int64_t max_bytes;
  std::int64_t entries = 0;
  std::int64_t bytes = 0;

  void spend(std::int64_t more_entries, std::int64_t more_bytes) {
    entries += more_entries;
    bytes += std::clamp<std::int64_t>(more_bytes, 0, max_bytes + 1);
    if (entries > max_entries)
      throw InputError(fmt::format("it holds more than the limit of {} entries", max_entries));
    if (bytes > max_bytes) throw InputError("it unpacks to more than the limit of " + format_size(max_bytes));
  }
};

constexpr Budget kWholeDownload{100'000, 4 * kGiB};
constexpr Budget kInnerArchive{10'000, 64 * kMiB};

/// Whether it is worth unpacking, in case a program names it.
bool may_be_data(const std::string& path, std::int64_t size) {
  static const Strings binary =
      split_words(".pdf .doc .docx .pptx .xlsx .png .jpg .jpeg .gif .jar .dll .so .a .lib");
  return size <= kMaxDataFileBytes && !contains(binary, extension_of(path));
}

bool is_needed_by_an_importer(const std::string& path) {
  return std::ranges::any_of(Bundled<Importer>::all(), [&](const Importer& importer) {
    return importer.needs_file != nullptr && importer.needs_file(path);
  });
}

/// The length of the part of `path` that ends with its first ignored name, or 0.
std::size_t ignored_length(const std::string& path, bool is_folder) {
  std::size_t end = 0;
  for (const std::string& part : split(path, '/')) {
    end += part.size() + 1;
    // A folder called arjun.dev or john.o is a student's.
    if (is_ignored_name(part) || (!is_folder && end > path.size() && is_build_product(part))) return end - 1;
  }
  return 0;
}

class DownloadReader {
 public:
  DownloadReader(const DownloadOptions& options, const Registry& registry)
      : options_(options), registry_(registry) {
    for (const std::string& id : registry.submission_languages()) {
      const Language& language = registry.languages.at(id);
      text_extensions_ =
          concatenated(concatenated(std::move(text_extensions_), language.headers), language.extensions);
    }
  }

  void walk(const fs::path& folder, const std::string& prefix, int depth) {
    for (const auto& entry : fs::directory_iterator(folder)) {
      if (entry.path() == options_.ignored) continue;
      whole_.spend(1, 0);
      const std::string path = prefix + decoded(entry.path().filename());
      try {
        visit(entry, path, depth);
      } catch (const fs::filesystem_error& error) {
        refuse(path, lower(error.code().message()));
      }
    }
  }

  /// `budget` is null for the download itself.
  void unpack(const fs::path& file, const std::string& prefix, int nesting, Budget* budget) {
    const Budget& limits = budget == nullptr ? whole_ : *budget;
    // Ignored files do not count towards a student's limit on entries: installed packages alone can pass it.
    require_listing_within(file, whole_.max_entries, limits.max_bytes);
    ArchiveReader archive(file);
    while (const std::optional<ArchiveReader::Entry> entry = archive.next()) {
      const bool is_folder = entry->kind == ArchiveReader::Entry::Kind::folder;
      spend(budget, ignored_length(entry->name, is_folder) == 0 ? 1 : 0,
            archive.skips_freely() ? 0 : entry->size);
      Strings parts = split(decoded(entry->name, true), '/');
      const bool outside =
          (parts.size() > 1 && parts[0].empty()) || parts[0].ends_with(':') || contains(parts, "..");
      std::erase_if(parts, [](const std::string& part) { return part.empty() || part == "."; });
      const std::string path = prefix + join(parts, "/");
      if (outside) {
        // On one level, so that it cannot pass for a path in another student's folder.
        refuse(prefix + replace_all(decoded(entry->name, true), "/", "\\"),
               "its path points outside the archive");
      } else if (parts.empty() || note_ignored(path, is_folder)) {
        continue;
      } else if (is_folder) {
        entries_.push_back({path, Kind::folder});
      } else if (entry->kind == ArchiveReader::Entry::Kind::other) {
        refuse(path, kLink);
      } else if (const std::int64_t limit = admit(path, entry->size, nesting); limit > 0) {
        take(archive, path, limit, nesting, budget);
      }
    }
  }

  std::vector<DownloadEntry> finish() {
    Strings paths;
    std::ranges::transform(entries_, std::back_inserter(paths), &DownloadEntry::path);
    const Strings listed = environment_folders(paths);
    const std::set<std::string> environments(listed.begin(), listed.end());
    std::set<std::string> found;
    std::erase_if(entries_, [&](const DownloadEntry& entry) {
      const std::string path = entry.path + "/";
      for (std::size_t end = 0;
           !environments.empty() && (end = path.find('/', end + 1)) != std::string::npos;) {
        if (!environments.contains(path.substr(0, end + 1))) continue;
        found.insert(path.substr(0, end));
        return true;
      }
      return false;
    });
    for (const std::string& folder : found) entries_.push_back({folder, Kind::ignored});
    std::ranges::stable_sort(entries_, natural_less, &DownloadEntry::path);
    return std::move(entries_);
  }

 private:
  std::string decoded(const std::string& name, bool backslash_separates = false) const {
    std::string text = composed(is_utf8(name) ? name : plain_text(name, options_.encoding));
    if (backslash_separates && is_utf8(text)) text = replace_all(text, "\\", "/");
    return excerpt(text, kMaxPathBytes);
  }

  void refuse(const std::string& path, const std::string& reason) {
    entries_.push_back({path, Kind::refused, {}, printable(reason)});
  }

  void spend(Budget* budget, std::int64_t entries, std::int64_t bytes) {
    if (budget != nullptr) budget->spend(entries, bytes);
    whole_.spend(budget == nullptr ? entries : 0, bytes);
  }

  /// An ignored folder is listed once, not file by file.
  bool note_ignored(const std::string& path, bool is_folder) {
    const std::size_t length = is_needed_by_an_importer(path) ? 0 : ignored_length(path, is_folder);
    if (length > 0 && ignored_.insert(path.substr(0, length)).second)
      entries_.push_back({path.substr(0, length), Kind::ignored});
    return length > 0;
  }

  bool is_source(const std::string& path) const {
    return registry_.language_of(clean_source_name(path, registry_)) != nullptr;
  }
  bool is_text(const std::string& path) const {
    return is_source(path) || contains(text_extensions_, extension_of(path));
  }

  /// How large the file may be if its content is needed. Otherwise it is listed, and this returns 0.
  std::int64_t admit(const std::string& path, std::int64_t size, int nesting) {
    if (is_needed_by_an_importer(path)) return kInnerArchive.max_bytes;
    const bool archive = is_archive_name(path);
    if (!archive && size <= options_.any_file_bytes && options_.any_file_bytes > 0)
      return options_.any_file_bytes;
    const std::int64_t limit = archive ? kInnerArchive.max_bytes : kMaxSourceBytes;
    if (!archive && !is_source(path) && (size > limit || !is_text(path)) && !may_be_data(path, size)) {
      entries_.push_back({path, Kind::other});
    } else if (archive && nesting == kMaxNesting) {
      refuse(path, fmt::format("archives are nested deeper than the limit of {}", kMaxNesting));
    } else if (size > limit) {
      refuse(path, "too large (" + format_excess(size, limit) + ")");
    } else {
      return limit;
    }
    return 0;
  }

  void visit(const fs::directory_entry& entry, const std::string& path, int depth) {
    if (note_ignored(path, !entry.is_symlink() && entry.is_directory())) return;
    if (entry.is_symlink() || (!entry.is_directory() && !entry.is_regular_file())) {
      refuse(path, kLink);
    } else if (entry.is_regular_file()) {
      if (admit(path, static_cast<std::int64_t>(entry.file_size()), 0) > 0) add_file(entry, path, 0, nullptr);
    } else if (depth == kMaxFolderDepth) {
      refuse(path, fmt::format("folders are nested deeper than the limit of {}", kMaxFolderDepth));
    } else {
      entries_.push_back({path, Kind::folder});
      walk(entry, path + "/", depth + 1);
    }
  }

  void take(ArchiveReader& archive, const std::string& path, std::int64_t limit, int nesting,
            Budget* budget) {
    const fs::path file = options_.scratch / std::to_string(++files_made_);
    std::int64_t size = 0;
    try {
      size = archive.extract(file, limit);
    } catch (const InputError& error) {
      refuse(path, error.what());
      size = -1;
    }
    if (archive.skips_freely()) spend(budget, 0, static_cast<std::int64_t>(fs::file_size(file)));
    if (size > limit) refuse(path, "too large; the limit is " + format_size(limit));
    if (size >= 0 && size <= limit) add_file(file, path, nesting, budget);
  }

  void add_file(const fs::path& file, const std::string& path, int nesting, Budget* budget) {
    if (const bool is_needed = is_needed_by_an_importer(path); is_needed || !is_archive_name(path)) {
      entries_.push_back({path, is_needed || is_text(path) ? Kind::text : Kind::other, file});
      return;
    }
    Budget own = kInnerArchive;
    const std::size_t listed = entries_.size();
    const std::int64_t spent = whole_.bytes;
    const int made = files_made_;
    try {
      entries_.push_back({path, Kind::folder});
      unpack(file, path + "/", nesting + 1, budget == nullptr ? &own : budget);
      if (entries_.size() > 2 * static_cast<std::size_t>(kWholeDownload.max_entries))
        throw InputError("the download holds too many files");
    } catch (const InputError& error) {
      // Half of a project could compile to something else than the student wrote, so none of it is used.
      entries_.resize(listed);
      whole_.bytes = spent;
      for (; files_made_ > made; --files_made_) fs::remove(options_.scratch / std::to_string(files_made_));
      refuse(path, error.what());
    }
  }

  const DownloadOptions& options_;
  const Registry& registry_;
  Strings text_extensions_{".txt", ".out", ".ans", ".answer"};
  Budget whole_ = kWholeDownload;
  std::vector<DownloadEntry> entries_;
  std::set<std::string> ignored_;
  int files_made_ = 0;
};

}  // namespace

std::vector<DownloadEntry> read_download(const fs::path& path, const DownloadOptions& options,
                                         const Registry& registry) {
  DownloadReader reader(options, registry);
  try {
    const fs::path real = fs::canonical(path);
    if (fs::is_directory(real)) {
      reader.walk(real, "", 0);
    } else if (fs::is_regular_file(real)) {
      reader.unpack(real, "", 0, nullptr);
    } else {
      throw InputError("expected a folder or an archive");
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: {}", path.string(), lower(error.code().message())));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
  return reader.finish();
}

std::vector<DownloadEntry> read_own_archive(const fs::path& file, const DownloadOptions& options,
                                            const Registry& registry) {
  DownloadReader reader(options, registry);
  Budget budget = kInnerArchive;
  reader.unpack(file, "", 1, &budget);
  return reader.finish();
}

bool is_build_product(const std::string& name) {
  static const Strings patterns = split_words(
      "*.o *.obj *.exe a.out *.class *.pyc *.pdb *.ilk *.idb *.ipch *.recipe *.sln *.vcxproj *.vcxproj.* "
      "*.iml *.cbp *.layout *.depend *.dev *.pbxproj *.xcworkspacedata *.xcuserstate CMakeCache.txt");
  return matches_any(patterns, name);
}

Strings environment_folders(const Strings& paths) {
  Strings folders;
  for (const std::string& each : paths) {
    const bool is_conda = each.ends_with("conda-meta/history");
    if (!is_conda && each != "pyvenv.cfg" && !each.ends_with("/pyvenv.cfg")) continue;
    const fs::path root = (is_conda ? fs::path(each).parent_path() : fs::path(each)).parent_path();
    // Not the whole folder, since an environment may have been made in the project's own.
    for (const std::string& name :
         split_words("bin Scripts lib lib64 Lib Library DLLs Tools Include include share conda-meta"))
      folders.push_back(root / name / "");
  }
  return folders;
}

}  // namespace grader
