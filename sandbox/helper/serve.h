#pragma once

#include "sandbox/helper/run.h"

namespace sandbox {

/// Serves the client until it is gone, and returns the helper's exit status. Where `resume` is given, it
/// takes the place of exec in each run.
int serve_client(const Mode& mode, Resume resume);

}  // namespace sandbox
