// The few pages that the daemon writes itself, for browsers that arrive from another site.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "server/http.h"

namespace grader {

std::string html_escaped(std::string_view text);

/// `content` is HTML. Only `frame_origins` may put it in a frame, and its forms go only to the daemon and to
/// them.
Response plain_page(const std::string& title, const std::string& content, const Strings& frame_origins);

Response error_page(int status, const std::string& message);

/// A form with hidden fields and one button. `attributes` is HTML.
std::string button_form(const std::string& action,
                        const std::vector<std::pair<std::string, std::string>>& fields,
                        const std::string& label, const std::string& attributes = "");

}  // namespace grader
