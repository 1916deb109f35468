// A run on layers has a whole system of its own, in which it is root. See View::layers.
#pragma once

#include <sys/types.h>

#include "sandbox/helper/run.h"
#include "sandbox/posix.h"

namespace sandbox {

/// A user namespace with one user and one group, root, which are `id` in the caller's.
Fd make_root_user(uid_t id);

/// Like enter_root: moves the calling supervisor into an overlay of the run's layers.
void enter_layers(const Run& run, std::int64_t box_bytes, std::int64_t box_files);

/// Makes the calling program root of that namespace. Of root's powers it keeps only those over its own files.
void become_root_user(int user_namespace);

}  // namespace sandbox
