// Checks that a teacher adds as plugins. See docs/plugins.md.
#pragma once

#include "build/builder.h"
#include "judge/checks/check.h"
#include "plugin/plugin_kind.h"
#include "plugin/registry.h"

namespace grader {

/// The setting that holds such a plugin's name.
inline constexpr const char* kOutsideCheckKey = "plugin";

/// The type that all of them have.
const CheckType& outside_check();

PluginKind check_kind(Registry& registry, const LazyBuildTools& tools);

}  // namespace grader
