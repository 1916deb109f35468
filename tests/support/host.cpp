#include "tests/support/host.h"

#include <chrono>
#include <thread>

namespace support {

fs::path build_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

fs::path helper_path() {
  return build_folder() / "libexec/grader/grader-sandbox";
}

fs::path probe_path() {
  return build_folder() / "tests/probe/probe";
}

Folder::Folder() : folder_(fs::canonical(fs::temp_directory_path()), "grader-test-") {
  fs::permissions(path(), fs::perms(0755));
}

fs::path Folder::write(const fs::path& name, std::string_view bytes) const {
  fs::path file = path() / name;
  fs::create_directories(file.parent_path());
  sandbox::write_all(sandbox::open_path(file, O_WRONLY | O_CREAT | O_TRUNC).get(), bytes);
  return file;
}

std::string read(const fs::path& file) {
  return sandbox::read_all(sandbox::open_path(file, O_RDONLY).get());
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

bool is_running(const std::string& name) {
  for (const std::string& pid : sandbox::list_folder(sandbox::open_path("/proc", O_PATH).get())) {
    const std::string stat = sandbox::read_setting("/proc/" + pid + "/stat");
    const std::size_t at = stat.find("(" + name + ") ");
    if (at != std::string::npos && stat[at + name.size() + 3] != 'Z') return true;
  }
  return false;
}

}  // namespace support
