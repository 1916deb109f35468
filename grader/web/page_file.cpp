// The files in page/, which the build embeds.

#include "web/page_file.h"

#include "course/report/page_files.h"
#include "io/files.h"

namespace grader {

extern const std::string_view app_html;
extern const std::string_view app_css;
extern const std::string_view app_js;
extern const std::string_view staff_js;
extern const std::string_view courses_js;
extern const std::string_view sign_in_js;

std::optional<PageFile> page_file(std::string_view path) {
  constexpr const char* kScript = "text/javascript; charset=utf-8";
  if (path == "/") return PageFile{"text/html; charset=utf-8", std::string(app_html)};
  if (path == "/app.css") return PageFile{"text/css; charset=utf-8", std::string(report_css).append(app_css)};
  if (path == "/app.js")
    return PageFile{
        kScript, std::string(dom_js).append(staff_js).append(courses_js).append(sign_in_js).append(app_js)};
  // Without it, formulas show as their source.
  if (path == "/katex.js")
    return PageFile{kScript, read_or_empty("/usr/share/javascript/katex/katex.min.js"), true};
  return std::nullopt;
}

}  // namespace grader
