#include "sandbox/posix.h"

#include <dirent.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace sandbox {

Fd::~Fd() {
  if (descriptor_ >= 0) close(descriptor_);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

std::pair<Fd, Fd> make_socket_pair() {
  std::array<int, 2> ends{};
  check(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
  return {Fd(ends[0]), Fd(ends[1])};
}

Fd open_path(const fs::path& path, int flags, int folder) {
  return Fd(check(openat(folder, path.c_str(), flags | O_CLOEXEC, 0644), "open", path));
}

std::string read_all(int descriptor) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  ssize_t count = 0;
  while ((count = TEMP_FAILURE_RETRY(read(descriptor, buffer.data(), buffer.size()))) > 0) {
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(check(TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size())), "write"));
  }
}

std::int64_t copy_bytes(int from, int to) {
  std::int64_t total = 0;
  while (const ssize_t count = check(sendfile(to, from, nullptr, 1 << 30), "copy a file")) total += count;
  return total;
}

std::vector<std::string> list_folder(int folder) {
  DIR* stream = fdopendir(check(openat(folder, ".", O_RDONLY | O_CLOEXEC), "list a folder"));
  check(stream == nullptr ? -1 : 0, "list a folder");
  std::vector<std::string> names;
  while (const dirent* entry = readdir(stream)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  closedir(stream);
  return names;
}

std::string read_setting(const fs::path& path, int folder) {
  const Fd file(openat(folder, path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? read_all(file.get()) : "";
}

void write_setting(const fs::path& path, std::string_view value, int folder) {
  const Fd file = open_path(path, O_WRONLY, folder);
  check(write(file.get(), value.data(), value.size()), "write", path);
}

std::int64_t number_after(std::string_view text, std::string_view key) {
  std::size_t at = text.find(key);
  while (at != std::string_view::npos && at > 0 && text[at - 1] != '\n') at = text.find(key, at + 1);
  if (at == std::string_view::npos) return 0;
  at = std::min(text.find_first_not_of(" \t", at + key.size()), text.size());
  std::int64_t number = 0;
  std::from_chars(text.data() + at, text.data() + text.size(), number);
  return number;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace sandbox
