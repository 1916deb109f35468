// What web/build.js makes, which the build embeds.
#pragma once

#include <string_view>

namespace grader {

extern const std::string_view index_html;
extern const std::string_view icon_svg;
extern const std::string_view app_css;
extern const std::string_view app_js;
extern const std::string_view app_js_gz;
extern const std::string_view katex_js;
extern const std::string_view katex_js_gz;

}  // namespace grader
