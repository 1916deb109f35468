#pragma once

#include "core/strings.h"

namespace grader {

struct HttpReply {
  long status = 0;
  /// As received, a line each.
  std::string headers;
  std::string body;
};

/// One request over HTTP or HTTPS, with libcurl. Redirects are not followed, since they would take the
/// token along. Throws if no reply comes.
HttpReply http_request(const std::string& method, const std::string& url, const Strings& headers,
                       const std::string& body = "");

std::string url_encoded(const std::string& text);
std::string url_decoded(const std::string& text);

}  // namespace grader
