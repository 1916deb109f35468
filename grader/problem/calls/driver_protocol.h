// What passes between the judge and a language's driver. A value is the word KIND COUNT ":" TEXT, followed by
// its COUNT items; a string's text is hexadecimal. See docs/languages.md.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "problem/calls/call_script.h"
#include "problem/calls/call_value.h"

namespace grader {

/// The driver's standard input: for each step "=1:VARIABLE" and the expression.
std::string request_for(const CallScript& script);

/// The driver's reply to each step, up to the first that is missing or malformed. Other lines are passed
/// over.
std::vector<CallValue> parse_replies(std::string_view output);

}  // namespace grader
