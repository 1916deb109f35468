#include "sandbox/cgroup_home.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <sstream>
#include <stdexcept>

namespace sandbox {
namespace {

bool has_item(const std::string& list, std::string_view item, char separator) {
  std::istringstream items(list.substr(0, list.find('\n')));
  for (std::string each; std::getline(items, each, separator);) {
    if (each == item) return true;
  }
  return false;
}

bool lists_our_controllers(const fs::path& file) {
  const std::string list = read_setting(file);
  return has_item(list, "memory", ' ') && has_item(list, "pids", ' ');
}

/// An ordinary user can write only what was handed over. Root can write anything, so where
/// systemd manages the tree, root needs the mark that systemd puts on what it delegates.
bool is_delegated(const fs::path& cgroup) {
  if (geteuid() != 0 || access("/run/systemd/system", F_OK) < 0) return true;
  return getxattr(cgroup.c_str(), "trusted.delegate", nullptr, 0) > 0 ||
         getxattr(cgroup.c_str(), "user.delegate", nullptr, 0) > 0;
}

std::optional<fs::path> path_in_hierarchy(std::string_view controller) {
  std::istringstream lines(read_setting("/proc/self/cgroup"));
  for (std::string id, controllers, path;
       std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
    if (controller.empty() ? id == "0" : has_item(controllers, controller, ',')) return path;
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> own_cgroup(std::string_view controller) {
  const std::optional<fs::path> path = path_in_hierarchy(controller);
  if (!path) return std::nullopt;
  std::istringstream lines(read_setting("/proc/self/mountinfo"));
  for (std::string line; std::getline(lines, line);) {
    std::string skipped, root, mount_point, type, options;
    std::istringstream(line) >> skipped >> skipped >> skipped >> root >> mount_point;
    std::istringstream(line.substr(line.find(" - ") + 3)) >> type >> skipped >> options;
    const bool matches =
        controller.empty() ? type == "cgroup2" : type == "cgroup" && has_item(options, controller, ',');
    if (!matches || !is_within(*path, root)) continue;
    return *path == root ? fs::path(mount_point) : mount_point / path->lexically_relative(root);
  }
  return std::nullopt;
}

CgroupHome::CgroupHome(Accounting version) {
  const bool v2 = version == Accounting::cgroup2;
  for (const std::string controller : v2 ? std::vector{""} : std::vector{"memory", "cpuacct", "pids"}) {
    const std::optional<fs::path> start = own_cgroup(controller);
    if (!start) throw std::runtime_error(v2 ? "not mounted" : "no " + controller + " hierarchy is mounted");
    if (v2 && !lists_our_controllers(*start / "cgroup.controllers")) {
      throw std::runtime_error("the memory and pids controllers are not available in " + start->string());
    }
    check(access(start->c_str(), W_OK), "make cgroups in", *start);
    OwnedFolder::sweep(*start, kRunPrefix);
    parents_.push_back(*start);
  }
  if (v2 && !lists_our_controllers(parents_[0] / "cgroup.subtree_control")) enable_controllers(parents_[0]);
}

void CgroupHome::enable_controllers(const fs::path& start) {
  if (!is_delegated(start)) throw std::runtime_error(start.string() + " is not delegated");
  if (read_setting(start / "cgroup.procs") != std::to_string(getpid()) + "\n") {
    throw std::runtime_error(start.string() + " is shared with other processes");
  }
  leaf_ = start / "grader-main";
  fs::create_directory(leaf_);
  try {
    write_setting(leaf_ / "cgroup.procs", "0");
    write_setting(start / "cgroup.subtree_control", "+memory +pids");
  } catch (const std::system_error&) {
    leave_leaf();
    throw;
  }
}

void CgroupHome::leave_leaf() noexcept {
  try {
    write_setting(parents_[0] / "cgroup.subtree_control", "-memory -pids");
    write_setting(parents_[0] / "cgroup.procs", "0");
    rmdir(leaf_.c_str());
  } catch (const std::exception&) {
    return;  // whoever delegated the cgroup removes it, leaf and all
  }
}

CgroupHome::~CgroupHome() {
  if (!leaf_.empty()) leave_leaf();
}

}  // namespace sandbox
