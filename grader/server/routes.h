#pragma once

#include <span>

#include "server/call.h"

namespace grader {

enum class Access { anyone, user, staff };

struct Route {
  std::string_view method;
  std::string_view path;
  Access access;
  Response (*handle)(const Call&);
};

/// The API, which docs/openapi.yaml describes. The page's own files are served besides.
std::span<const Route> api_routes();

/// Finds the route, checks the token, and turns exceptions into replies.
HttpHandlers make_handlers(Service& service);

/// Holds the token in a browser.
inline constexpr std::string_view kCookie = "grader_token=";

// student_routes.cpp
Response get_health(const Call& call);
Response sign_in(const Call& call);
Response sign_out(const Call& call);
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
