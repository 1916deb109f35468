// The steps from which a run's root is put together.
#pragma once

#include <sys/mount.h>

#include "sandbox/posix.h"

namespace sandbox {

/// The working folder's path inside a mount namespace.
inline constexpr const char* kBox = "/box";

/// A detached read-only copy of the mounts at a host path.
Fd read_only_copy(const fs::path& path, std::uint64_t more_attributes = MOUNT_ATTR_NODEV);

/// A detached, read-only /proc for the caller's pid namespace. A user namespace may make one only while a
/// full /proc is in sight, that is, before the host's root is left.
Fd new_proc(bool has_only_processes);

void attach(const Fd& tree, const fs::path& target);

/// Makes the current folder, which is a mount, the root, and drops the host's.
void switch_root();

/// Mounts a tmpfs of that size at kBox, with the program's folder in it if that is open.
void mount_box(const Fd& program, std::int64_t bytes, std::int64_t files);

}  // namespace sandbox
