#include "server/sign_in/pages.h"

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "io/text.h"

namespace grader {

std::string html_escaped(std::string_view text) {
  std::string html;
  for (const char letter : printable(text))
    html += contains("&<>\"'", {&letter, 1}) ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  return html;
}

Response plain_page(const std::string& title, const std::string& content, const Strings& frame_origins) {
  const std::string origins = join(frame_origins, " ");
  return {.content_type = "text/html; charset=utf-8",
          .body = fmt::format("<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta "
                              "name=\"viewport\" content=\"width=device-width\">"
                              "<title>{0}</title><link rel=\"stylesheet\" href=\"../app.css\">"
                              "<main><section class=\"narrow\"><h2>{0}</h2>{1}</section></main></html>\n",
                              html_escaped(title), content),
          .headers = {
              {"Content-Security-Policy", fmt::format("default-src 'none'; style-src 'self'; base-uri "
                                                      "'none'; form-action 'self' {0}; frame-ancestors {0}",
                                                      origins)}}};
}

Response error_page(int status, const std::string& message) {
  // It has nothing to click, so any site may frame it.
  Response response =
      plain_page("That did not work", "<p role=\"alert\">" + html_escaped(message) + "</p>", {"*"});
  response.status = status;
  return response;
}

std::string button_form(const std::string& action,
                        const std::vector<std::pair<std::string, std::string>>& fields,
                        const std::string& label, const std::string& attributes) {
  std::string html = fmt::format(R"(<form method="post" action="{}" {}>)", html_escaped(action), attributes);
  for (const auto& [name, value] : fields)
    html += fmt::format(R"(<input type="hidden" name="{}" value="{}">)", name, html_escaped(value));
  return html + R"(<p><button class="primary">)" + html_escaped(label) + "</button></p></form>";
}

}  // namespace grader
