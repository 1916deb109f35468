#include "judge/unpacked.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "core/error.h"
#include "io/archive.h"
#include "io/hash.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxBytes = 4 * kGiB;
constexpr std::size_t kMaxEntries = 100'000;

bool leads_outside(const fs::path& relative) {
  return relative.is_absolute() || (!relative.empty() && *relative.lexically_normal().begin() == "..");
}

void unpack(const fs::path& archive, const fs::path& folder) {
  ArchiveReader reader(archive);
  std::int64_t room = kMaxBytes;
  std::map<fs::path, std::string> links;
  fs::create_directories(folder);
  for (std::size_t count = 0; const auto entry = reader.next(); ++count) {
    const fs::path name = fs::path(composed(replace_all(entry->name, "\\", "/"))).lexically_normal();
    if (leads_outside(name))
      throw InputError(fmt::format("the entry '{}' points outside", excerpt(entry->name)));
    if (count == kMaxEntries || entry->size > room || room < 0) {
      throw InputError(fmt::format("it holds more than {} or {} files", format_size(kMaxBytes), kMaxEntries));
    }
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

}  // namespace

fs::path unpacked_copy(const fs::path& archive, const StateFolder& state) {
  struct stat info {};
  sandbox::check(stat(archive.c_str(), &info), "inspect", archive);
  const std::string key = hash_of(fmt::format("{} {} {} {}.{}", fs::canonical(archive).string(), info.st_ino,
                                              info.st_size, info.st_ctim.tv_sec, info.st_ctim.tv_nsec));
  const std::string file_name = archive.filename();
  const fs::path stem =
      is_archive_name(file_name) ? fs::path(without_archive_extension(file_name)) : archive.stem();
  const fs::path name = stem.empty() || is_litter(stem) || stem == "." ? "problem" : stem;
  const fs::path entry = state.cache() / "packages" / hash_of(key + name.string());
  if (state.touch(entry)) return entry / name;

  const TemporaryFile draft(state.scratch_name());
  try {
    unpack(archive, draft.path() / name);
  } catch (const InputError& error) {
    throw InputError(archive.string() + ": " + error.what());
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw;
    throw InputError(archive.string() +
                     ": its entries do not fit together: " + lower(error.code().message()));
  }
  state.adopt(draft.path(), entry);
  return entry / name;
}

}  // namespace grader
