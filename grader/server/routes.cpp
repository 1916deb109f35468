#include "server/routes.h"

#include <fmt/core.h>

#include "course/report/page_files.h"
#include "io/files.h"
#include "io/http_client.h"
#include "io/log.h"
#include "io/text.h"

namespace grader {

// The files in grader/server/page, which the build embeds.
extern const std::string_view app_html;
extern const std::string_view app_css;
extern const std::string_view app_js;
extern const std::string_view staff_js;

namespace {

constexpr const char* kKatex = "/usr/share/javascript/katex/katex.min.js";

constexpr std::array<Route, 19> kRoutes{{
    {"GET", "/healthz", Access::anyone, get_health},
    {"GET", "/metrics", Access::staff, get_metrics},
    {"POST", "/api/v1/session", Access::user, sign_in},
    {"DELETE", "/api/v1/session", Access::user, sign_out},
    {"GET", "/api/v1/me", Access::user, get_me},
    {"GET", "/api/v1/problems", Access::user, get_problems},
    {"GET", "/api/v1/problems/{id}", Access::user, get_problem},
    {"POST", "/api/v1/submissions", Access::user, post_submission},
    {"GET", "/api/v1/submissions", Access::user, get_submissions},
    {"GET", "/api/v1/submissions/{id}", Access::user, get_submission},
    {"GET", "/api/v1/submissions/{id}/source", Access::user, get_source},
    {"GET", "/api/v1/standings", Access::staff, get_standings},
    {"GET", "/api/v1/standings.csv", Access::staff, get_standings_csv},
    {"GET", "/api/v1/attempts.zip", Access::staff, get_export},
    {"GET", "/api/v1/queue", Access::staff, get_queue},
    {"POST", "/api/v1/rejudges", Access::staff, post_rejudge},
    {"GET", "/api/v1/rejudges/{id}", Access::staff, get_rejudge},
    {"POST", "/api/v1/rejudges/{id}/apply", Access::staff, post_rejudge_apply},
    {"POST", "/api/v1/rejudges/{id}/discard", Access::staff, post_rejudge_discard},
}};

std::optional<Response> page_file(const std::string& path) {
  constexpr const char* kScript = "text/javascript; charset=utf-8";
  if (path == "/") return Response{200, "text/html; charset=utf-8", std::string(app_html)};
  if (path == "/app.css")
    return Response{200, "text/css; charset=utf-8", std::string(report_css).append(app_css)};
  if (path == "/app.js") return Response{200, kScript, std::string(dom_js).append(staff_js).append(app_js)};
  // Without it, formulas show as their source.
  if (path == "/katex.js")
    return Response{200, kScript, read_or_empty(kKatex), {{"Cache-Control", "max-age=86400"}}};
  return std::nullopt;
}

std::string decoded(const std::string& text) {
  return printable(composed(url_decoded(text)));
}

/// What stands for {id}, or empty, if the path is the route's.
std::optional<std::string> match(const Route& route, const Strings& path) {
  const Strings pattern = split(route.path, '/');
  if (pattern.size() != path.size()) return std::nullopt;
  std::string id;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (pattern[i] == "{id}") {
      id = decoded(path[i]);
    } else if (pattern[i] != path[i]) {
      return std::nullopt;
    }
  }
  return id;
}

User authenticate(Service& service, const Request& request) {
  const Strings authorization = split_words(request.header("authorization"));
  std::string token =
      authorization.size() == 2 && lower(authorization[0]) == "bearer" ? authorization[1] : "";
  for (const std::string& cookie : authorization.empty() ? split(request.header("cookie"), ';') : Strings()) {
    if (!trim(cookie).starts_with(kCookie)) continue;
    token = trim(cookie).substr(kCookie.size());
    // SameSite lets a neighbouring port or subdomain through, but no other origin can set this header.
    if (request.method != "GET" && request.header("x-requested-with") != "grader")
      throw HttpError(403, "a cross-site request is refused");
  }
  const std::optional<User> user = token.empty() ? std::nullopt : user_with_token(service.store, token);
  if (!user)
    throw HttpError(401, token.empty() ? "a token is needed: Authorization: Bearer TOKEN"
                                       : "the token is unknown or revoked");
  return *user;
}

Response dispatch(Service& service, const Request& request) {
  const std::size_t mark = std::min(request.target.find('?'), request.target.size());
  const std::string path = request.target.substr(0, mark);
  if (std::optional<Response> file = request.method == "GET" ? page_file(path) : std::nullopt)
    return std::move(*file);
  const Strings parts = split(path, '/');
  for (const Route& route : kRoutes) {
    const std::optional<std::string> id = route.method == request.method ? match(route, parts) : std::nullopt;
    if (!id) continue;
    Call call{service, request, route.access == Access::anyone ? User() : authenticate(service, request),
              *id};
    if (route.access == Access::staff && !call.user.staff) throw HttpError(403, "this is for staff");
    for (const std::string& pair : split(
             replace_all(request.target.substr(std::min(mark + 1, request.target.size())), "+", " "), '&')) {
      const std::size_t equals = std::min(pair.find('='), pair.size());
      call.query.emplace_back(decoded(pair.substr(0, equals)),
                              decoded(pair.substr(std::min(equals + 1, pair.size()))));
    }
    return route.handle(call);
  }
  throw HttpError(404, "there is no such route");
}

Response error_reply(int status, const std::string& message) {
  Response response = json_reply({{"error", printable(message)}}, status);
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (status == 429 || status == 503) response.headers.emplace_back("Retry-After", "5");
  return response;
}

Response guarded(const Request& request, const std::function<Response()>& work) {
  try {
    return work();
  } catch (const HttpError& error) {
    return error_reply(error.status, error.what());
  } catch (const InputError& error) {
    return error_reply(400, error.what());
  } catch (const std::exception& error) {
    log_warning(fmt::format("{} {}: {}", request.method, excerpt(request.target, 200), error.what()));
    if (dynamic_cast<const StoreError*>(&error) == nullptr)
      return error_reply(500, "the grader failed; its log says why");
    return error_reply(503, "the database is unavailable or full; try again later");
  }
}

Response finished(Service& service, Response response) {
  ++service.replies.at(response.status / 100);
  response.headers.emplace_back(
      "Content-Security-Policy",
      "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'");
  response.headers.emplace_back("X-Content-Type-Options", "nosniff");
  response.headers.emplace_back("Referrer-Policy", "no-referrer");
  if (response.headers[0].first != "Cache-Control")
    response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

}  // namespace

std::span<const Route> api_routes() {
  return kRoutes;
}

HttpHandlers make_handlers(Service& service) {
  return {.admit =
              [&service](const Request& request) {
                const Response response = guarded(request, [&] {
                  authenticate(service, request);
                  return Response();
                });
                return response.status == 200 ? response : finished(service, response);
              },
          .handle =
              [&service](const Request& request) {
                return finished(service, guarded(request, [&] { return dispatch(service, request); }));
              },
          .refuse =
              [&service](int status, const std::string& reason) {
                return finished(service, error_reply(status, reason));
              }};
}

}  // namespace grader
