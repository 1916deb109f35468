// Working out a problem's hand-in rules, and passing them between a daemon and its clients.
#pragma once

#include <string>

#include "core/hand_in_rules.h"
#include "core/problem.h"
#include "core/strings.h"
#include "io/json.h"
#include "language/language.h"
#include "plugin/registry.h"

namespace grader {

/// The task type's rules, with what the problem's build adds to them.
HandInRules hand_in_rules(const TaskSettings& task, const BuildRules& build, const Registry& registry);

/// The language in which the problem takes this header as a whole answer; null if there is none.
const Language* language_taking_header(const std::string& file_name, const HandInRules& rules,
                                       const Registry& registry);

/// A daemon's page of a problem holds the rules.
void add_to_page(const HandInRules& rules, Json& page);
HandInRules hand_in_rules_in(const Json& page);

/// The ids of the languages for submissions that have this harness.
Strings languages_with_harness(const std::string& name, const Registry& registry);

/// For a problem whose submissions are the answers themselves.
HandInRules output_only_rules();

/// For an autograder. See HandInRules::takes_folder.
HandInRules folder_rules();

}  // namespace grader
