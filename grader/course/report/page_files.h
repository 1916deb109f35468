#pragma once

#include <string_view>

namespace grader {

// The files in grader/course/report/page, which the build embeds.
extern const std::string_view report_html;
extern const std::string_view report_css;
extern const std::string_view dom_js;
extern const std::string_view heat_map_js;
extern const std::string_view student_table_js;
extern const std::string_view report_js;

}  // namespace grader
