#pragma once

// Importers and reporters that are programs; docs/plugins.md has their protocols. `runner` is first
// called when one is used. Their failure is an exception that names the plugin.

#include "judge/runner.h"

namespace grader {

Importer outside_importer(const OutsidePlugin& plugin, const std::function<Runner&()>& runner);

/// `write_json` writes the grades.json that the plugin reads.
Reporter outside_reporter(const OutsidePlugin& plugin, const std::function<Runner&()>& runner,
                          const Reporter& write_json);

}  // namespace grader
