#include "io/tree_archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <clocale>
#include <map>
#include <memory>
#include <string>

#include "core/error.h"
#include "core/units.h"

namespace grader {

namespace {

using Archive = std::unique_ptr<archive, int (*)(archive*)>;
using TreeEntry = std::unique_ptr<archive_entry, void (*)(archive_entry*)>;

/// Marks a folder that replaces the lower layers' one, instead of adding to it.
constexpr const char* kOpaque = "user.overlay.opaque";

void require_ok(archive* handle, la_ssize_t status) {
  if (status >= ARCHIVE_WARN) return;
  if (archive_errno(handle) == ENOSPC)
    throw std::system_error(ENOSPC, std::generic_category(), "store a layer");
  const char* cause = archive_error_string(handle);
  throw InputError(std::string("the environment's files are damaged: ") + (cause == nullptr ? "" : cause));
}

/// libarchive converts names to and from the thread's locale.
void use_utf8_names() {
  static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  uselocale(utf8);
}

class TreePacker {
 public:
  TreePacker(std::size_t piece_bytes, const std::function<void(std::string_view)>& take)
      : piece_bytes_(piece_bytes), take_(take) {
    archive_write_set_format_pax_restricted(out_.get());
    archive_write_add_filter_zstd(out_.get());
    archive_write_set_filter_option(out_.get(), "zstd", "compression-level", "1");
    archive_write_set_bytes_per_block(out_.get(), 0);
    const auto collect = [](archive*, void* self, const void* bytes, std::size_t size) {
      static_cast<TreePacker*>(self)->packed_.append(static_cast<const char*>(bytes), size);
      return static_cast<la_ssize_t>(size);
    };
    require_ok(out_.get(), archive_write_open(out_.get(), this, nullptr, collect, nullptr));
  }

  void add(const fs::path& path, const fs::path& name) {
    struct stat info {};
    sandbox::check(lstat(path.c_str(), &info), "inspect", path);
    if (S_ISSOCK(info.st_mode)) return;
    if (S_ISDIR(info.st_mode) || S_ISREG(info.st_mode))
      chmod(path.c_str(), info.st_mode | (S_ISDIR(info.st_mode) ? S_IRWXU : S_IRUSR));
    const TreeEntry entry(archive_entry_new(), archive_entry_free);
    archive_entry_copy_stat(entry.get(), &info);
    archive_entry_copy_pathname(entry.get(), name.c_str());
    if (S_ISLNK(info.st_mode)) archive_entry_copy_symlink(entry.get(), fs::read_symlink(path).c_str());
    if (char mark = 0;
        S_ISDIR(info.st_mode) && lgetxattr(path.c_str(), kOpaque, &mark, 1) == 1 && mark == 'y')
      archive_entry_xattr_add_entry(entry.get(), kOpaque, "y", 1);
    const bool is_known =
        S_ISREG(info.st_mode) && info.st_nlink > 1 && !first_names_.try_emplace(info.st_ino, name).second;
    if (is_known) archive_entry_copy_hardlink(entry.get(), first_names_[info.st_ino].c_str());
    require_ok(out_.get(), archive_write_header(out_.get(), entry.get()));
    if (S_ISREG(info.st_mode) && !is_known) add_content(path);
  }

  void finish() {
    require_ok(out_.get(), archive_write_close(out_.get()));
    hand_over(1);
  }

 private:
  void add_content(const fs::path& path) {
    const sandbox::Fd file = sandbox::open_path(path, O_RDONLY | O_NOFOLLOW);
    for (std::string part; !(part = read_up_to(file.get(), 256 * kKiB, path)).empty();
         hand_over(piece_bytes_))
      require_ok(out_.get(), archive_write_data(out_.get(), part.data(), part.size()));
  }

  void hand_over(std::size_t at_least) {
    for (; packed_.size() >= at_least; packed_.erase(0, piece_bytes_))
      take_(std::string_view(packed_).substr(0, piece_bytes_));
  }

  std::size_t piece_bytes_;
  const std::function<void(std::string_view)>& take_;
  std::string packed_;
  /// Of files with several names.
  std::map<ino_t, fs::path> first_names_;
  Archive out_{archive_write_new(), archive_write_free};
};

/// libarchive's own reader of several files crashes if the first ones are damaged.
struct PieceReader {
  const std::vector<fs::path>& pieces;
  std::size_t next = 0;
  std::string bytes;

  static la_ssize_t read_next(archive* /*in*/, void* state, const void** buffer) {
    auto& self = *static_cast<PieceReader*>(state);
    self.bytes = self.next < self.pieces.size() ? read_or_empty(self.pieces[self.next++]) : "";
    *buffer = self.bytes.data();
    return std::ssize(self.bytes);
  }
};

/// Rewrites the entry for the folder and its owner. False if it is not to be made.
bool adapt_entry(archive_entry* entry, const fs::path& folder, std::pair<unsigned, unsigned> owner) {
  const mode_t type = archive_entry_filetype(entry);
  const char* name = archive_entry_pathname(entry);
  // An overlay marks what was deleted with the device 0.
  if (name == nullptr || type == AE_IFBLK || (type == AE_IFCHR && archive_entry_rdev(entry) != 0))
    return false;
  archive_entry_copy_pathname(entry, (folder.native() + "/" + name).c_str());
  if (const char* first = archive_entry_hardlink(entry))
    archive_entry_copy_hardlink(entry, (folder.native() + "/" + first).c_str());
  archive_entry_set_uid(entry, owner.first);
  archive_entry_set_gid(entry, owner.second);
  archive_entry_set_perm(entry, (archive_entry_perm(entry) & 01777) | (type == AE_IFDIR ? S_IRWXU : S_IRUSR));
  const bool is_opaque = type == AE_IFDIR && archive_entry_xattr_count(entry) > 0;
  archive_entry_xattr_clear(entry);
  if (is_opaque) archive_entry_xattr_add_entry(entry, kOpaque, "y", 1);
  return true;
}

}  // namespace

void pack_tree(const fs::path& folder, std::size_t piece_bytes,
               const std::function<void(std::string_view)>& take) {
  use_utf8_names();
  TreePacker packer(piece_bytes, take);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder))
    packer.add(entry.path(), entry.path().lexically_relative(folder));
  packer.finish();
}

void unpack_tree(const std::vector<fs::path>& pieces, const fs::path& folder,
                 std::pair<unsigned, unsigned> owner, std::int64_t max_bytes) {
  use_utf8_names();
  PieceReader reader{pieces};
  const Archive in(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(in.get());
  archive_read_support_filter_zstd(in.get());
  require_ok(in.get(), archive_read_open(in.get(), &reader, nullptr, PieceReader::read_next, nullptr));
  const Archive out(archive_write_disk_new(), archive_write_free);
  archive_write_disk_set_options(
      out.get(), ARCHIVE_EXTRACT_OWNER | ARCHIVE_EXTRACT_PERM | ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_XATTR |
                     ARCHIVE_EXTRACT_SECURE_SYMLINKS | ARCHIVE_EXTRACT_SECURE_NODOTDOT);
  fs::create_directories(folder);
  archive_entry* entry = nullptr;
  std::int64_t room = max_bytes;
  for (int status = 0; (status = archive_read_next_header(in.get(), &entry)) != ARCHIVE_EOF;) {
    require_ok(in.get(), status);
    room -= std::clamp<std::int64_t>(archive_entry_size(entry), kKiB, max_bytes + 1);
    if (room < 0) throw InputError("one step of an environment may add at most " + format_size(max_bytes));
    if (adapt_entry(entry, folder, owner))
      require_ok(in.get(), archive_read_extract2(in.get(), entry, out.get()));
  }
  require_ok(out.get(), archive_write_close(out.get()));
}

}  // namespace grader
