#include "server/page_routes.h"

#include <fmt/format.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "core/strings.h"
#include "io/hash.h"
#include "server/app_files.h"

namespace grader {

namespace {

struct AppFile {
  std::string_view content_type;
  std::string_view content;
  /// Empty if there is no such form.
  std::string_view gzipped;
  std::string tag = "W/\"" + hash_of(content).substr(0, 32) + "\"";
};

const std::map<std::string, AppFile>& app_files() {
  constexpr std::string_view kScript = "text/javascript; charset=utf-8";
  static const std::map<std::string, AppFile> kFiles{{"/app.js", {kScript, app_js, app_js_gz}},
                                                     {"/katex.js", {kScript, katex_js, katex_js_gz}},
                                                     {"/app.css", {"text/css; charset=utf-8", app_css}},
                                                     {"/icon.svg", {"image/svg+xml", icon_svg}}};
  return kFiles;
}

/// The editor writes its style sheet at run time, which the nonce allows.
Response index_page() {
  const std::string nonce = random_secret();
  return {.content_type = "text/html; charset=utf-8",
          .body = replace_all(std::string(index_html), "{nonce}", nonce),
          .headers = {{"Content-Security-Policy",
                       fmt::format("{}; style-src 'self' 'nonce-{}'", kContentSecurityPolicy, nonce)}}};
}

}  // namespace

std::optional<Response> reply_with_page_file(const Request& request) {
  if (request.method != "GET") return std::nullopt;
  const std::string path = request.target.substr(0, request.target.find('?'));
  if (path == "/") return index_page();
  const auto found = app_files().find(path);
  if (found == app_files().end()) return std::nullopt;
  const AppFile& file = found->second;
  Response response{
      .content_type = std::string(file.content_type),
      .headers = {{"Cache-Control", "no-cache"}, {"ETag", file.tag}, {"Vary", "Accept-Encoding"}}};
  if (request.header("if-none-match") == file.tag) {
    response.status = 304;
  } else if (!file.gzipped.empty() && contains(request.header("accept-encoding"), "gzip")) {
    response.body = file.gzipped;
    response.headers.emplace_back("Content-Encoding", "gzip");
  } else {
    response.body = file.content;
  }
  return response;
}

}  // namespace grader
