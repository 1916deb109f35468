#include "problem/catalog.h"

#include <fmt/core.h>

#include "io/archive.h"
#include "io/files.h"
#include "io/text.h"
#include "problem/package.h"

namespace grader {
namespace {

/// For an archive that is damaged, or holds something else.
class NoProblemInside : public InputError {
  using InputError::InputError;
};

bool is_problem_folder(const fs::path& folder) {
  std::error_code unreachable;
  return fs::exists(folder / kDescriptorName, unreachable) || is_package(folder);
}

bool is_problem(const fs::path& path) {
  std::error_code unreachable;
  return is_problem_folder(path) || (is_problem_archive(path) && fs::is_regular_file(path, unreachable));
}

}  // namespace

bool is_problem_archive(const std::string& name) {
  return is_archive_name(name) || extension_of(name) == ".kpp";
}

Descriptor Catalog::load(const fs::path& path) const {
  if (fs::is_directory(path)) return load_descriptor(path, testdata_root_, registry_);
  // The folder is named after the archive, and may hold a wrapper.
  fs::path unpacked;
  try {
    unpacked = unpack_(path);
  } catch (const InputError& error) {
    throw NoProblemInside(error.what());
  }
  fs::path folder = unpacked;
  while (!is_problem_folder(folder)) {
    const std::vector<fs::path> inside = entries_of(folder);
    if (inside.size() != 1 || fs::is_symlink(inside[0]))
      throw NoProblemInside(path.string() +
                            ": expected one problem in it, with a problem.yaml or data/secret/");
    folder = inside[0];
  }
  try {
    Descriptor problem = load_descriptor(folder, testdata_root_, registry_);
    problem.archive = path;
    return problem;
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), unpacked.native(), path.native()));
  }
}

std::vector<Catalog::Entry> Catalog::list() const {
  std::vector<Entry> entries;
  for (const fs::path& root : roots_) {
    std::error_code absent;
    for (const auto& folder : fs::directory_iterator(root, absent)) {
      if (is_problem(folder)) entries.push_back({folder});
    }
  }
  std::ranges::stable_sort(entries, natural_less,
                           [](const Entry& entry) { return entry.folder.filename().string(); });

  std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return !fs::is_directory(entry.folder); });
  std::map<std::string, fs::path> folder_of;
  for (Entry& entry : entries) {
    try {
      Descriptor descriptor = load(entry.folder);
      const auto [first, is_new] = folder_of.emplace(descriptor.id, entry.folder);
      if (!is_new && !descriptor.archive.empty()) continue;
      if (!is_new) {
        throw InputError(fmt::format("{}: the id '{}' is already used by {}", entry.folder.string(),
                                     descriptor.id, first->second.string()));
      }
      entry.descriptor = std::move(descriptor);
    } catch (const NoProblemInside&) {
      continue;
    } catch (const std::runtime_error& error) {
      entry.error = error.what();
    }
  }
  // Other archives may lie among the problems, and so may a copy of one that is unpacked.
  std::erase_if(entries, [](const Entry& entry) { return !entry.descriptor && entry.error.empty(); });
  return entries;
}

Descriptor Catalog::find(const std::string& id_or_path, const fs::path& base) const {
  const fs::path path = base / id_or_path;
  if (!id_or_path.empty() && is_problem(path)) return load(path);
  if (path.filename() == kDescriptorName) {
    return load_descriptor(fs::absolute(path).parent_path(), testdata_root_, registry_);
  }
  if (is_problem_archive(id_or_path)) throw InputError(path.string() + ": no such file");
  if (contains(id_or_path, "/"))
    throw InputError(fmt::format("{}: no {} is there", path.string(), kDescriptorName));

  std::vector<Entry> entries = list();
  Strings ids;
  for (Entry& entry : entries) {
    if (!entry.descriptor) continue;
    if (entry.descriptor->id == composed(id_or_path)) return std::move(*entry.descriptor);
    ids.push_back(entry.descriptor->id);
  }
  for (const Entry& entry : entries) {
    if (!entry.descriptor && entry.folder.filename() == id_or_path) throw InputError(entry.error);
  }
  throw InputError(fmt::format("unknown problem '{}'; {}", excerpt(id_or_path), suggest(id_or_path, ids)));
}

}  // namespace grader
