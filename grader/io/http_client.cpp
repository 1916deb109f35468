#include "io/http_client.h"

#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <vector>

#include "core/units.h"

namespace grader {
namespace {

using CurlText = std::unique_ptr<char, void (*)(void*)>;

/// One for each thread, which keeps its connection open between requests.
CURL* handle() {
  thread_local const std::unique_ptr<CURL, void (*)(CURL*)> owner(curl_easy_init(), curl_easy_cleanup);
  return owner.get();
}

std::size_t append(char* data, std::size_t /*one*/, std::size_t size, void* to) {
  constexpr std::size_t kMaxReplyBytes = 64 * kMiB;
  return static_cast<std::string*>(to)->append(data, size).size() > kMaxReplyBytes ? 0 : size;
}

}  // namespace

HttpReply http_request(const std::string& method, const std::string& url, const Strings& headers,
                       const std::string& body, std::chrono::seconds timeout) {
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> lines(nullptr, curl_slist_free_all);
  for (const std::string& header : headers) lines.reset(curl_slist_append(lines.release(), header.c_str()));
  HttpReply reply;
  CURL* curl = handle();
  curl_easy_reset(curl);
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines.get());
  // Hosted Canvas refuses a request without one.
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "grader");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(timeout.count()));
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, append);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply.body);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &reply.headers);
  if (method == "POST" || !body.empty()) {
    // On a connection that has gone stale libcurl would send it again, and so might submit twice.
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, 1L);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.data());
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(body.size()));
  }
  if (const CURLcode status = curl_easy_perform(curl); status != CURLE_OK) {
    throw std::runtime_error(url.substr(0, url.find("/api/")) + ": " + lower(curl_easy_strerror(status)));
  }
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
  return reply;
}

std::string origin_of_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return "";
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, CURLU_DEFAULT_PORT);
    return text == nullptr ? std::string() : lower(CurlText(text, curl_free).get());
  };
  const std::string scheme = part(CURLUPART_SCHEME);
  return scheme == "http" || scheme == "https"
             ? scheme + "://" + part(CURLUPART_HOST) + ":" + part(CURLUPART_PORT)
             : "";
}

std::string url_query(const std::vector<std::pair<std::string, std::string>>& parameters) {
  Strings parts;
  for (const auto& [name, value] : parameters) {
    if (!value.empty()) parts.push_back(name + "=" + url_encoded(value));
  }
  return join(parts, "&");
}

std::string url_encoded(const std::string& text) {
  return CurlText(curl_easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())), curl_free).get();
}

}  // namespace grader
