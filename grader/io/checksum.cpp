#include "io/checksum.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>

#include "core/strings.h"
#include "core/units.h"

namespace grader {
namespace {

std::string in_hexadecimal(XXH128_hash_t hash) {
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string checksum_of_file(const fs::path& path) {
  const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> state(XXH3_createState(),
                                                                              XXH3_freeState);
  XXH3_128bits_reset(state.get());
  const sandbox::Fd file = sandbox::open_path(path, O_RDONLY);
  std::array<char, 1 << 16> buffer;
  while (const ssize_t count = sandbox::check(read(file.get(), buffer.data(), buffer.size()), "read", path))
    XXH3_128bits_update(state.get(), buffer.data(), count);
  return in_hexadecimal(XXH3_128bits_digest(state.get()));
}

}  // namespace

std::string checksum_of(std::string_view bytes) {
  return in_hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string checksum_of_folder(const fs::path& folder) {
  Strings lines;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const fs::file_status status = entry.symlink_status();
    std::string content;
    if (fs::is_symlink(status)) content = fs::read_symlink(entry);
    if (fs::is_regular_file(status)) content = checksum_of_file(entry);
    lines.push_back(fmt::format("{} {:o} {}", entry.path().native().substr(folder.native().size()),
                                static_cast<int>(status.permissions()), content));
  }
  std::ranges::sort(lines);
  return checksum_of(join(lines, "\n"));
}

FileStamp stamp_of(const fs::path& path) {
  struct stat info {};
  if (stat(path.c_str(), &info) < 0) return {};
  const auto changed =
      std::chrono::seconds(info.st_ctim.tv_sec) + std::chrono::nanoseconds(info.st_ctim.tv_nsec);
  const auto age = std::chrono::system_clock::now().time_since_epoch() - changed;
  // How far apart two changes can be and still get the same time. Some file systems keep only whole seconds.
  const Milliseconds step(info.st_ctim.tv_nsec == 0 ? 2000 : 30);
  return {fmt::format("{} {} {}", info.st_ino, info.st_size, changed.count()), S_ISDIR(info.st_mode),
          std::chrono::abs(age) < step};
}

}  // namespace grader
