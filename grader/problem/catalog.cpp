#include "problem/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "core/error.h"
#include "core/strings.h"
#include "io/archive.h"
#include "io/fence.h"
#include "io/log.h"
#include "io/text.h"

namespace grader {
namespace {

/// Among the problems may lie other archives, so one that cannot be read is not known to be a problem.
class UnreadableArchive : public InputError {
  using InputError::InputError;
};

bool is_archive_file(const fs::path& path) {
  std::error_code unreachable;
  return is_problem_archive(path) && fs::is_regular_file(path, unreachable);
}

/// Of two entries with one id, an archive is taken for a copy and dropped, and a folder is an error.
void settle_shared_ids(std::vector<Catalog::Entry>& entries) {
  std::map<std::string, Catalog::Entry*> holders;
  for (Catalog::Entry& entry : entries) {
    if (!entry.descriptor) continue;
    const std::string id = entry.descriptor->id;
    Catalog::Entry*& holder = holders.emplace(id, &entry).first->second;
    if (holder == &entry) continue;
    Catalog::Entry& loser =
        takes_over_id(id, entry.location, holder->location) ? *std::exchange(holder, &entry) : entry;
    if (loser.descriptor->archive.empty())
      loser.error = fmt::format("{}: the id '{}' is already used by {}", loser.location.string(), id,
                                holder->location.string());
    loser.descriptor.reset();
  }
  std::erase_if(entries,
                [](const Catalog::Entry& entry) { return !entry.descriptor && entry.error.empty(); });
}

}  // namespace

bool is_problem_archive(const std::string& name) {
  return is_archive_name(name) || extension_of(name) == ".kpp";
}

bool takes_over_id(const std::string& id, const fs::path& later, const fs::path& earlier) {
  return later.filename() == id && earlier.filename() != id;
}

std::vector<fs::path> locations_in(const std::vector<fs::path>& roots) {
  std::vector<fs::path> folders;
  std::vector<fs::path> archives;
  for (const fs::path& root : roots) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(root, absent)) {
      if (entry.is_directory(absent)) folders.push_back(entry);
      if (is_archive_file(entry)) archives.push_back(entry);
      const ProblemFormat* format = entry.is_regular_file(absent) ? format_of(entry) : nullptr;
      if (format != nullptr && format->names_in == nullptr) archives.push_back(entry);
      if (format == nullptr || format->names_in == nullptr) continue;
      for (const std::string& name : format->names_in(entry)) archives.push_back(entry.path() / name);
    }
  }
  for (std::vector<fs::path>* paths : {&folders, &archives})
    std::ranges::stable_sort(*paths, natural_less,
                             [](const fs::path& path) { return path.filename().string(); });
  folders.insert(folders.end(), archives.begin(), archives.end());
  return folders;
}

std::optional<Descriptor> Catalog::load(const fs::path& location) const {
  Fence::require_within(location);
  if (is_archive_file(location)) return load_archive(location);
  const ProblemFormat* format = format_of(location);
  return format == nullptr ? std::nullopt : std::optional(format->read(location, context_));
}

std::optional<Descriptor> Catalog::load_archive(const fs::path& archive) const {
  FolderCache::Entry unpacked;
  try {
    unpacked = context_.unpack(archive);
  } catch (const InputError& error) {
    throw UnreadableArchive(error.what());
  }
  // The top folder is named after the archive, and may hold wrappers.
  const fs::path top = *fs::directory_iterator(unpacked.files);
  fs::path folder = top;
  while (format_of(folder) == nullptr) {
    const std::vector<fs::path> inside = entries_of(folder);
    if (inside.size() != 1 || fs::is_symlink(inside[0])) return std::nullopt;
    folder = inside[0];
  }
  try {
    Descriptor problem = format_of(folder)->read(folder, context_);
    problem.archive = archive;
    problem.also_hold(unpacked.hold);
    return problem;
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), top.native(), archive.native()));
  }
}

std::vector<Catalog::Entry> Catalog::list() const {
  std::vector<Entry> entries;
  for (const fs::path& location : locations()) {
    try {
      entries.push_back({location, load(location)});
    } catch (const UnreadableArchive& error) {
      log_warning(error.what());
    } catch (const std::runtime_error& error) {
      entries.push_back({location, std::nullopt, error.what()});
    }
  }
  settle_shared_ids(entries);
  return entries;
}

Descriptor Catalog::find(const std::string& id_or_path, const fs::path& base) const {
  fs::path path = base / id_or_path;
  if (path.filename() == kDescriptorName) path = fs::absolute(path).parent_path();
  if (std::optional<Descriptor> problem = id_or_path.empty() ? std::nullopt : load(path))
    return std::move(*problem);
  if (is_archive_file(path))
    throw InputError(
        fmt::format("{}: expected one problem in it, with {}", path.string(), signs_of_a_problem()));
  if (extension_of(path) == ".xml" && fs::exists(path))
    throw InputError(path.string() +
                     ": expected Moodle XML, which starts with <quiz>, or the folder of a Polygon package");
  if (is_problem_archive(id_or_path)) throw InputError(path.string() + ": no such file");
  if (contains(id_or_path, "/") || id_or_path == kDescriptorName)
    throw InputError(fmt::format("{}: no {} is there", path.string(), kDescriptorName));

  // Most problems are in a folder named by their id, and then no other need be read.
  const std::string id = composed(id_or_path);
  std::string error;
  for (const fs::path& root : roots_) {
    try {
      if (std::optional<Descriptor> problem = id.empty() ? std::nullopt : load(root / id);
          problem && problem->id == id)
        return std::move(*problem);
    } catch (const InputError& broken) {
      if (error.empty()) error = broken.what();
    }
  }
  Strings ids;
  for (Entry& entry : list()) {
    if (!entry.descriptor) continue;
    if (entry.descriptor->id == id) return std::move(*entry.descriptor);
    ids.push_back(entry.descriptor->id);
  }
  throw InputError(
      error.empty() ? fmt::format("unknown problem '{}'; {}", excerpt(id_or_path), suggest(id_or_path, ids))
                    : error);
}

}  // namespace grader
