#include "problem/unpacked.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "core/units.h"
#include "io/archive.h"
#include "io/checksum.h"
#include "io/fence.h"
#include "io/hash.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxUnpackedBytes = 4 * kGiB;
constexpr std::int64_t kMaxArchiveEntries = 100'000;

bool leads_outside(const fs::path& relative) {
  return relative.is_absolute() || (!relative.empty() && *relative.lexically_normal().begin() == "..");
}

void unpack(const fs::path& archive, const fs::path& folder) {
  require_listing_within(archive, kMaxArchiveEntries, kMaxUnpackedBytes);
  ArchiveReader reader(archive);
  std::int64_t room = kMaxUnpackedBytes;
  std::map<fs::path, std::string> links;
  fs::create_directories(folder);
  while (const auto entry = reader.next()) {
    const fs::path name = fs::path(composed(replace_all(entry->name, "\\", "/"))).lexically_normal();
    if (leads_outside(name))
      throw InputError(fmt::format("the entry '{}' points outside", excerpt(entry->name)));
    if (entry->size > room || room < 0)
      throw InputError("it unpacks to more than the limit of " + format_size(kMaxUnpackedBytes));
    if (entry->kind == ArchiveReader::Entry::Kind::folder) continue;
    fs::create_directories((folder / name).parent_path());
    if (entry->kind == ArchiveReader::Entry::Kind::file) {
      fs::remove(folder / name);
      room -= reader.extract(folder / name, room);
    } else if (entry->link.empty()) {
      throw InputError(
          fmt::format("the entry '{}' is neither a file nor a symbolic link", excerpt(entry->name)));
    } else {
      links[name] = entry->link;
    }
  }
  // Links come last, so that nothing is written through one. Their folders are all real by now.
  for (const auto& [name, target] : links) fs::create_symlink(target, folder / name);
  for (const auto& [name, target] : links) {
    if (leads_outside(name.parent_path() / target) ||
        !sandbox::is_within(fs::weakly_canonical(folder / name), folder)) {
      throw InputError(fmt::format("the link '{}' points outside", excerpt(name.native())));
    }
  }
}

FolderCache::Entry fenced_in(FolderCache::Entry entry) {
  Fence::widen(entry.files);
  return entry;
}

}  // namespace

FolderCache::Entry unpacked_copy(const fs::path& archive, FolderCache& cache, const ScratchFolder& scratch) {
  Fence::require_within(archive);
  const std::string file_name = archive.filename();
  const fs::path stem =
      is_archive_name(file_name) ? fs::path(without_archive_extension(file_name)) : archive.stem();
  const fs::path name = stem.empty() || is_ignored_name(stem) || stem == "." ? "problem" : stem;
  const FileStamp stamp = stamp_of(archive);
  const std::string key =
      hash_of_parts({fs::canonical(archive), name, stamp.is_recent ? random_secret() : stamp.text});
  if (std::optional<FolderCache::Entry> known = cache.find(key)) return fenced_in(std::move(*known));

  const TemporaryFile draft = scratch.file();
  try {
    unpack(archive, draft.path() / name);
  } catch (const InputError& error) {
    throw InputError(archive.string() + ": " + error.what());
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    throw InputError(archive.string() +
                     ": its entries do not fit together: " + lower(error.code().message()));
  }
  return fenced_in(cache.store(key, draft.path(), ""));
}

FolderCache::Entry kept_copy(const std::vector<SourceFile>& files, FolderCache& cache,
                             const ScratchFolder& scratch) {
  Strings parts;
  for (const SourceFile& file : files) parts.insert(parts.end(), {file.name, file.text});
  const std::string key = hash_of_parts(parts);
  if (std::optional<FolderCache::Entry> known = cache.find(key)) return fenced_in(std::move(*known));
  const TemporaryFile draft = scratch.file();
  for (const SourceFile& file : files) write_file(draft.path() / file.name, file.text);
  return fenced_in(cache.store(key, draft.path(), ""));
}

}  // namespace grader
