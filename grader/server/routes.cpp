#include "server/routes.h"

#include <fmt/core.h>

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "core/error.h"
#include "io/log.h"
#include "io/text.h"
#include "server/sign_in.h"
#include "server/target.h"
#include "web/page_file.h"

namespace grader {

namespace {

constexpr std::array<Route, 19> kRoutes{{
    {"GET", "/healthz", Action::check_health, get_health},
    {"GET", "/metrics", Action::monitor, get_metrics},
    {"POST", "/api/v1/session", Action::take_part, post_session},
    {"DELETE", "/api/v1/session", Action::take_part, delete_session},
    {"GET", "/api/v1/me", Action::take_part, get_me},
    {"GET", "/api/v1/problems", Action::take_part, get_problems},
    {"GET", "/api/v1/problems/{id}", Action::take_part, get_problem},
    {"POST", "/api/v1/submissions", Action::submit, post_submission},
    {"GET", "/api/v1/submissions", Action::take_part, get_submissions},
    {"GET", "/api/v1/submissions/{id}", Action::take_part, get_submission},
    {"GET", "/api/v1/submissions/{id}/source", Action::take_part, get_source},
    {"GET", "/api/v1/standings", Action::read_class, get_standings},
    {"GET", "/api/v1/standings.csv", Action::read_class, get_standings_csv},
    {"GET", "/api/v1/attempts.zip", Action::read_class, get_export},
    {"GET", "/api/v1/queue", Action::monitor, get_queue},
    {"POST", "/api/v1/rejudges", Action::rejudge, post_rejudge},
    {"GET", "/api/v1/rejudges/{id}", Action::rejudge, get_rejudge},
    {"POST", "/api/v1/rejudges/{id}/apply", Action::rejudge, post_rejudge_apply},
    {"POST", "/api/v1/rejudges/{id}/discard", Action::rejudge, post_rejudge_discard},
}};

/// What stands for {id}, or empty, if the path is the route's.
std::optional<std::string> match(const Route& route, const Strings& segments) {
  const Strings pattern = split(route.path.substr(1), '/');
  if (pattern.size() != segments.size()) return std::nullopt;
  std::string id;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    if (pattern[i] == "{id}") {
      id = segments[i];
    } else if (pattern[i] != segments[i]) {
      return std::nullopt;
    }
  }
  return id;
}

Response dispatch(Service& service, const Request& request) {
  if (std::optional<PageFile> file =
          request.method == "GET" ? page_file(split(request.target, '?').at(0)) : std::nullopt) {
    Response response{200, file->content_type, std::move(file->content)};
    if (file->is_lasting) response.headers.emplace_back("Cache-Control", "max-age=86400");
    return response;
  }
  const Target target = parse_target(request.target);
  for (const Route& route : kRoutes) {
    const std::optional<std::string> id =
        route.method == request.method ? match(route, target.segments) : std::nullopt;
    if (!id) continue;
    const Call call{service, request,
                    authorize(nullptr, route.action) ? User() : authenticate(service.store, request), *id,
                    target.parameters};
    if (!call.may(route.action)) throw HttpError(403, "this is for staff");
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
    if (dynamic_cast<const StoreUnavailable*>(&error) == nullptr)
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
                  authenticate(service.store, request);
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
