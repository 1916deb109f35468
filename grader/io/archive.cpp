#include "io/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <stdexcept>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "sandbox/posix.h"

namespace grader {
namespace {

/// libarchive converts names to and from the thread's locale, whatever the user's happens to be.
void use_utf8() {
  static locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  uselocale(utf8);
}

std::string error_of(archive* handle) {
  const char* message = archive_error_string(handle);
  return message == nullptr ? "unknown error" : std::string(trim(message));
}

}  // namespace

std::string without_archive_extension(const std::string& name) {
  for (const std::string_view extension :
       {".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar"}) {
    if (lower(name).ends_with(extension)) return name.substr(0, name.size() - extension.size());
  }
  return name;
}

bool is_archive_name(const std::string& name) {
  return without_archive_extension(name) != name;
}

ArchiveReader::ArchiveReader(const std::filesystem::path& path)
    : archive_(archive_read_new(), archive_read_free) {
  use_utf8();
  // Zips are read from their index, so that a download that was cut short is refused, not read in part.
  for (const auto enable :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
        archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd}) {
    enable(archive_.get());
  }
  // Otherwise it reads macOS's resource forks into memory by itself.
  archive_read_set_format_option(archive_.get(), "zip", "mac-ext", nullptr);
  if (archive_read_open_filename(archive_.get(), path.c_str(), 1 << 16) != ARCHIVE_OK) fail();
}

void ArchiveReader::fail() const {
  throw InputError("damaged, cut short, encrypted or not an archive (" + error_of(archive_.get()) + ")");
}

std::optional<ArchiveReader::Entry> ArchiveReader::next() {
  archive_entry* header = nullptr;
  const int status = archive_read_next_header(archive_.get(), &header);
  if (status == ARCHIVE_EOF) return std::nullopt;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
  const char* name = archive_entry_pathname(header);
  Entry entry{.name = name == nullptr ? "" : name, .size = archive_entry_size(header)};
  if (archive_entry_filetype(header) == AE_IFDIR) entry.kind = Entry::Kind::folder;
  if (archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == nullptr)
    entry.kind = Entry::Kind::file;
  if (const char* link = archive_entry_symlink(header)) entry.link = link;
  return entry;
}

bool ArchiveReader::skips_freely() const {
  return (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
}

std::int64_t ArchiveReader::extract(const std::filesystem::path& destination, std::int64_t max_bytes) {
  const sandbox::Fd file = sandbox::open_path(destination, O_WRONLY | O_CREAT | O_EXCL);
  std::array<char, 1 << 16> buffer{};
  std::int64_t total = 0;
  while (total <= max_bytes) {
    const la_ssize_t count = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    if (count < 0) fail();
    if (count == 0) break;
    sandbox::write_all(file.get(), {buffer.data(), static_cast<std::size_t>(count)});
    total += count;
  }
  return total;
}

void require_listing_within(const std::filesystem::path& path, std::int64_t max_entries,
                            std::int64_t max_bytes) {
  ArchiveReader reader(path);
  std::int64_t entries = 0;
  std::int64_t bytes = 0;
  while (const std::optional<ArchiveReader::Entry> entry = reader.next()) {
    if (++entries > max_entries)
      throw InputError(fmt::format("it holds more than the limit of {} entries", max_entries));
    if (!reader.skips_freely()) bytes += std::clamp<std::int64_t>(entry->size, 0, max_bytes + 1);
    if (bytes > max_bytes) throw InputError("it unpacks to more than the limit of " + format_size(max_bytes));
  }
}

ZipWriter::ZipWriter(const std::filesystem::path& path)
    : path_(path), archive_(archive_write_new(), archive_write_free) {
  use_utf8();
  archive_write_set_format_zip(archive_.get());
  archive_write_set_format_option(archive_.get(), "zip", "hdrcharset", "UTF-8");
  check(archive_write_open_filename(archive_.get(), path.c_str()) == ARCHIVE_OK);
}

void ZipWriter::check(bool succeeded) const {
  if (succeeded) return;
  if (const int error = archive_errno(archive_.get()); error > 0)
    throw std::system_error(error, std::generic_category(), "write " + path_.string());
  throw std::runtime_error(fmt::format("write {}: {}", path_.string(), error_of(archive_.get())));
}

void ZipWriter::add(const std::string& name, std::string_view content, bool is_executable) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> header(archive_entry_new(),
                                                                        archive_entry_free);
  archive_entry_set_pathname(header.get(), name.c_str());
  archive_entry_set_mode(header.get(), AE_IFREG | (is_executable ? 0755 : 0644));
  archive_entry_set_size(header.get(), std::ssize(content));
  archive_entry_set_mtime(header.get(), time(nullptr), 0);
  check(archive_write_header(archive_.get(), header.get()) >= ARCHIVE_WARN);
  check(archive_write_data(archive_.get(), content.data(), content.size()) == std::ssize(content));
}

void ZipWriter::finish() {
  check(archive_write_close(archive_.get()) == ARCHIVE_OK);
}

}  // namespace grader
