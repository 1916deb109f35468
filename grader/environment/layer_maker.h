// Carries out one step of building an environment.
#pragma once

#include <string>

#include "build/runner.h"
#include "cache/layer_cache.h"
#include "core/problem.h"
#include "environment/build_steps.h"
#include "language/toolchain.h"

namespace grader {

/// Runs the step on `below`, and stores what it adds under `key`. If another grader is at the same step, this
/// waits for its layer instead. A step that fails throws InputError, with the end of its log.
Layer make_layer(const BuildStep& step, const std::string& key, const SystemRoot& below,
                 const LayerCache& cache, const Runner& runner);

}  // namespace grader
