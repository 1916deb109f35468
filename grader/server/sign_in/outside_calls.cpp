#include "server/sign_in/outside_calls.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>

#include "core/strings.h"
#include "io/text.h"

namespace grader {

HttpReply call_outside(const Strings& origins, const std::string& method, const std::string& url,
                       const Strings& headers, const std::string& body) {
  const std::string origin = origin_of_url(url);
  const std::string shown = excerpt(url.substr(0, url.find('?')), 200);
  if (origin.empty() || !contains(origins, origin))
    throw OutsideFailure(fmt::format("'{}' is not among the configured addresses; see 'origins'", shown));
  if (std::ranges::any_of(headers, [](const std::string& header) {
        return header.find_first_of("\r\n") != std::string::npos;
      }))
    throw OutsideFailure("a token for " + shown + " is malformed");
  HttpReply reply;
  try {
    reply = http_request(method, url, headers, body, std::chrono::seconds(8));
  } catch (const std::runtime_error& error) {
    throw OutsideFailure(error.what());
  }
  if (reply.status / 100 != 2)
    throw OutsideFailure(
        fmt::format("{} answered with status {}: {}", shown, reply.status, excerpt(reply.body, 200)),
        reply.status);
  return reply;
}

Json json_in(const HttpReply& reply) {
  try {
    return parse_json(reply.body);
  } catch (const std::exception&) {
    throw OutsideFailure("expected JSON, and got '" + excerpt(reply.body) + "'");
  }
}

}  // namespace grader
