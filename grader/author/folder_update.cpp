#include "author/folder_update.h"

#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "io/files.h"
#include "sandbox/owned_folder.h"
#include "sandbox/posix.h"

namespace grader {
namespace {

constexpr std::string_view kDraftPrefix = ".grader-regen-";

void copy_by_linking(const fs::path& from, const fs::path& to) {
  fs::create_directory(to, from);
  for (const auto& entry : fs::directory_iterator(from)) {
    const fs::path copy = to / entry.path().filename();
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, copy);
    } else if (entry.is_directory()) {
      copy_by_linking(entry, copy);
    } else if (link(entry.path().c_str(), copy.c_str()) < 0) {
      fs::copy_file(entry, copy);
    }
  }
}

/// So that changing `name` in the draft cannot reach through a link into the old set.
void replace_linked_folders(const fs::path& folder, const fs::path& draft, const fs::path& name) {
  fs::path parent;
  for (const fs::path& part : name.parent_path()) {
    parent /= part;
    if (!fs::is_symlink(draft / parent)) continue;
    fs::remove(draft / parent);
    copy_by_linking(folder / parent, draft / parent);
  }
}

}  // namespace

void update_folder(const fs::path& folder, const std::vector<FileChange>& changes) {
  fs::create_directories(folder);
  sandbox::OwnedFolder::sweep(folder.parent_path(), kDraftPrefix);
  const sandbox::OwnedFolder holder(folder.parent_path(), kDraftPrefix);
  const fs::path draft = holder.path() / "draft";
  copy_by_linking(folder, draft);
  for (const FileChange& change : changes) {
    replace_linked_folders(folder, draft, change.name);
    fs::remove(draft / change.name);
    if (change.content) write_file(draft / change.name, read_own_file(change.content->path));
  }
  sandbox::check(syncfs(holder.descriptor()), "write the new files beside", folder);
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0) return;

  for (const FileChange& change : changes) {
    if (!change.content) {
      fs::remove(folder / change.name);
    } else {
      fs::create_directories((folder / change.name).parent_path());
      fs::rename(draft / change.name, folder / change.name);
    }
  }
}

}  // namespace grader
