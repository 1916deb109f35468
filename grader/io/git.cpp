#include "io/git.h"

#include <fmt/format.h>
#include <git2.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr std::size_t kMaxCommits = 100'000;
constexpr std::int64_t kMaxTreeEntries = 10'000;
constexpr std::int64_t kMaxTreeBytes = 64 * kMiB;

void require_git(int status) {
  const git_error* error = git_error_last();
  if (status < 0)
    throw InputError("the repository cannot be read: " + printable(error == nullptr ? "" : error->message));
}

/// Calls `get` with the address of a pointer and the arguments, and owns the result.
template <typename Object, typename Get, typename... Arguments>
std::shared_ptr<Object> owned(void (*release)(Object*), Get get, Arguments... arguments) {
  Object* object = nullptr;
  require_git(get(&object, arguments...));
  return {object, release};
}

class TreeExporter {
 public:
  TreeExporter(git_repository* repository, std::int64_t max_file_bytes)
      : repository_(repository),
        objects_(owned(git_odb_free, git_repository_odb, repository)),
        max_file_bytes_(max_file_bytes) {}

  void write(const git_oid* id, const fs::path& folder, int depth = 0) {
    const auto tree = owned(git_tree_free, git_tree_lookup, repository_, id);
    fs::create_directories(folder);
    for (std::size_t i = 0; i < git_tree_entrycount(tree.get()); ++i) {
      const git_tree_entry* entry = git_tree_entry_byindex(tree.get(), i);
      const std::string name = git_tree_entry_name(entry);
      if (++entries_ > kMaxTreeEntries || bytes_ > kMaxTreeBytes || depth > 32)
        throw InputError(fmt::format("a commit has more than {} files or {}, or is nested too deeply",
                                     kMaxTreeEntries, format_size(kMaxTreeBytes)));
      if (name.empty() || name.size() > 255 || name.starts_with('.') || contains(name, "/") ||
          is_ignored_name(name))
        continue;
      const git_filemode_t mode = git_tree_entry_filemode(entry);
      if (mode == GIT_FILEMODE_TREE) write(git_tree_entry_id(entry), folder / name, depth + 1);
      if (mode == GIT_FILEMODE_BLOB || mode == GIT_FILEMODE_BLOB_EXECUTABLE)
        write_blob(git_tree_entry_id(entry), folder / name);
      // Whoever reads the folder then sees that something is there, and cannot be read.
      if (std::error_code name_is_taken; mode == GIT_FILEMODE_COMMIT || mode == GIT_FILEMODE_LINK)
        fs::create_symlink(".link-or-submodule", folder / name, name_is_taken);
    }
  }

 private:
  void write_blob(const git_oid* id, const fs::path& file) {
    std::size_t size = 0;
    git_object_t type{};
    require_git(git_odb_read_header(&size, &type, objects_.get(), id));
    if (std::cmp_greater(size, max_file_bytes_)) {
      write_file(file, "");
      return fs::resize_file(file, size);
    }
    bytes_ += static_cast<std::int64_t>(size);
    const auto blob = owned(git_blob_free, git_blob_lookup, repository_, id);
    write_file(file, {static_cast<const char*>(git_blob_rawcontent(blob.get())),
                      static_cast<std::size_t>(git_blob_rawsize(blob.get()))});
  }

  git_repository* repository_;
  std::shared_ptr<git_odb> objects_;
  std::int64_t max_file_bytes_;
  std::int64_t entries_ = 0;
  std::int64_t bytes_ = 0;
};

git_repository* repository_in(const std::shared_ptr<void>& handle) {
  return static_cast<git_repository*>(handle.get());
}

}  // namespace

std::optional<Repository> Repository::around(const fs::path& folder) {
  static std::once_flag started;
  std::call_once(started, [] {
    git_libgit2_init();
    // That guards against running what another's repository configures, and nothing is run here.
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  });
  git_repository* opened = nullptr;
  const int status = git_repository_open_ext(&opened, folder.c_str(), 0, nullptr);
  if (status == GIT_ENOTFOUND) return std::nullopt;
  require_git(status);
  Repository repository;
  repository.handle_ = std::shared_ptr<git_repository>(opened, git_repository_free);
  return repository;
}

std::vector<Commit> Repository::history() const {
  git_repository* repository = repository_in(handle_);
  if (git_repository_head_unborn(repository) == 1) return {};
  git_oid id{};
  require_git(git_reference_name_to_id(&id, repository, "HEAD"));
  std::vector<Commit> commits;
  while (commits.size() < kMaxCommits) {
    git_commit* found = nullptr;
    // A shallow clone names a parent that it lacks.
    if (const int status = git_commit_lookup(&found, repository, &id); status < 0) {
      require_git(commits.empty() ? status : 0);
      break;
    }
    const std::unique_ptr<git_commit, void (*)(git_commit*)> commit(found, git_commit_free);
    commits.push_back({git_oid_tostr_s(&id), Instant(std::chrono::seconds(git_commit_time(found)))});
    if (git_commit_parentcount(found) == 0) break;
    id = *git_commit_parent_id(found, 0);
  }
  return commits;
}

void Repository::export_commit(const Commit& commit, const fs::path& folder,
                               std::int64_t max_file_bytes) const {
  git_oid id{};
  require_git(git_oid_fromstr(&id, commit.id.c_str()));
  const auto found = owned(git_commit_free, git_commit_lookup, repository_in(handle_), &id);
  TreeExporter(repository_in(handle_), max_file_bytes).write(git_commit_tree_id(found.get()), folder);
}

bool Repository::ignores(const fs::path& file) const {
  git_repository* repository = repository_in(handle_);
  if (git_repository_workdir(repository) == nullptr) return false;
  const fs::path relative = (fs::canonical(fs::absolute(file).parent_path()) / file.filename())
                                .lexically_relative(git_repository_workdir(repository));
  unsigned status = 0;
  return git_status_file(&status, repository, relative.c_str()) == 0 && (status & GIT_STATUS_IGNORED) != 0;
}

}  // namespace grader
