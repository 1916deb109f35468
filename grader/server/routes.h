#pragma once

#include <span>
#include <string_view>

#include "server/authorize.h"
#include "server/call.h"
#include "server/http.h"

namespace grader {

struct Route {
  std::string_view method;
  std::string_view path;
  /// Checked before the route is called. A route that serves one user's things checks again, on those.
  Action action;
  Response (*handle)(const Call&);
};

/// The API, which docs/openapi.yaml describes. The page's own files are served besides.
std::span<const Route> api_routes();

/// Finds the route, checks who may call it, and turns exceptions into replies.
HttpHandlers make_handlers(Service& service);

// student_routes.cpp
Response get_health(const Call& call);
Response post_session(const Call& call);
Response delete_session(const Call& call);
Response get_me(const Call& call);
Response get_problems(const Call& call);
Response get_problem(const Call& call);
Response post_submission(const Call& call);
Response get_submissions(const Call& call);
Response get_submission(const Call& call);
Response get_source(const Call& call);

// staff_routes.cpp
Response get_standings(const Call& call);
Response get_standings_csv(const Call& call);
Response get_export(const Call& call);
Response get_queue(const Call& call);
Response get_metrics(const Call& call);
Response post_rejudge(const Call& call);
Response get_rejudge(const Call& call);
Response post_rejudge_apply(const Call& call);
Response post_rejudge_discard(const Call& call);

}  // namespace grader
