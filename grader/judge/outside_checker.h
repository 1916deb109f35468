#pragma once

#include "judge/runner.h"

namespace grader {

/// An outside checker plugin. `runner` is first called when there is something to check.
std::shared_ptr<Checker> outside_checker(const OutsidePlugin& plugin, std::function<Runner&()> runner);

}  // namespace grader
