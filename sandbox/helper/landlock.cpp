#include "sandbox/helper/landlock.h"

#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "sandbox/posix.h"

namespace sandbox {
namespace {

// Debian 12's headers stop at version 2.
constexpr std::uint64_t kTruncate = 1U << 14;
constexpr std::uint64_t kScopeSignals = 1U << 1;
struct RulesetAttributes {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

constexpr std::uint64_t kRead =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t kFileRights =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;

class Ruleset {
 public:
  explicit Ruleset(int abi) {
    const int rights_known = 12 + std::min(abi, 3);
    attributes_.files = (1U << rights_known) - 1;
    if (abi >= kLandlockScopesSignals) attributes_.scopes = kScopeSignals;
    rules_ =
        Fd(check(syscall(SYS_landlock_create_ruleset, &attributes_, sizeof attributes_, 0), "use Landlock"));
  }

  void allow(const fs::path& path, std::uint64_t rights) {
    const Fd target(open(path.c_str(), O_PATH | O_CLOEXEC));
    struct stat info {};
    if (!target || fstat(target.get(), &info) < 0) return;
    rights &= S_ISDIR(info.st_mode) ? attributes_.files : attributes_.files & kFileRights;
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = target.get()};
    check(syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0), "allow", path);
  }

  /// Landlock has no exceptions to a rule, so a folder that holds something hidden is allowed piecemeal.
  void allow_reading(const fs::path& path, const std::vector<fs::path>& hidden) {
    if (std::ranges::any_of(hidden, [&](const fs::path& folder) { return is_within(path, folder); })) return;
    if (std::ranges::none_of(hidden, [&](const fs::path& folder) { return is_within(folder, path); })) {
      allow(path, kRead);
      return;
    }
    for (const auto& entry : fs::directory_iterator(path)) {
      if (!entry.is_symlink()) allow_reading(entry.path(), hidden);
    }
  }

  void enforce() { check(syscall(SYS_landlock_restrict_self, rules_.get(), 0), "enforce Landlock"); }

 private:
  RulesetAttributes attributes_;
  Fd rules_;
};

}  // namespace

void apply_landlock(int abi, const Command& command) {
  Ruleset rules(abi);
  for (const fs::path& path : command.view.visible) {
    std::error_code absent;
    const fs::path real = fs::canonical(path, absent);
    if (!absent) rules.allow_reading(real, command.view.hidden);
  }
  rules.allow("/proc/self", kRead);
  rules.allow("/dev/null", kFileRights);
  for (const char* device : {"/dev/zero", "/dev/random", "/dev/urandom"}) rules.allow(device, kRead);

  rules.allow(".", kRead | kFileRights | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                       LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_DIR |
                       LANDLOCK_ACCESS_FS_MAKE_SYM | LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_REFER);
  rules.enforce();
}

}  // namespace sandbox
