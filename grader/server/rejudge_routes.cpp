#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/grade.h"
#include "io/json.h"
#include "records/authorize.h"
#include "records/marking.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/problems.h"
#include "store/rejudges.h"
#include "store/store.h"

namespace grader {

namespace {

struct ScopedRejudge {
  Rejudge rejudge;
  StoredProblem problem;
  CourseScope scope;
};

/// Throws unless the user may take the action in its assignment.
ScopedRejudge authorized_rejudge(const Call& call, std::int64_t id, Action action) {
  const std::optional<Rejudge> rejudge = find_rejudge(call.service.store, id);
  if (!rejudge) throw HttpError(404, "not found");
  const StoredProblem problem = stored_problem(call.service.store, rejudge->problem);
  const CourseScope scope = scope_at(call, problem.course, problem.assignment);
  if (!call.may(Action::take_part, scope)) throw HttpError(404, "not found");
  call.require(action, scope);
  return {*rejudge, problem, scope};
}

Response rejudge_reply(const Call& call, std::int64_t id, Action action, int status = 200) {
  const auto [rejudge, problem, scope] = authorized_rejudge(call, id, action);
  Json changes = Json::array();
  for (const Rejudge::Change& change : rejudge.changes) {
    changes.push_back({{"submission", change.submission},
                       {"user", change.user},
                       {"old_verdict", change.old_verdict},
                       {"new_verdict", change.new_verdict},
                       {"old_score", json_number(change.old_score)},
                       {"new_score", json_number(change.new_score)}});
  }
  Json json{{"id", id},
            {"problem", problem.name},
            {"state", rejudge.state},
            {"pending", rejudge.pending},
            {"judged", rejudge.judged},
            {"changes", changes},
            {"author", rejudge.author},
            {"problem_version", rejudge.problem_version},
            {"outdated", rejudge.state == "open" && rejudge.is_outdated},
            {"rejected_edit", text_or_null(scope.served.stored.error + problem.error)},
            {"may_apply", call.may(Action::manage, scope)}};
  if (!scope.is_practice()) json.update({{"course", problem.course}, {"assignment", problem.assignment}});
  return json_reply(json, status);
}

/// `close` returns whether it did.
Response close_rejudge(const Call& call, const std::function<bool(std::int64_t, const Course&)>& close) {
  const std::int64_t id = call.numeric_id();
  if (close(id, authorized_rejudge(call, id, Action::manage).scope.course()))
    return rejudge_reply(call, id, Action::manage);
  const Rejudge rejudge = find_rejudge(call.service.store, id).value();
  if (rejudge.state == "open" && rejudge.is_outdated)
    throw HttpError(409, "the problem has changed since this rejudge began; discard it, and rejudge again");
  throw InputError("this rejudge is still running, or was already applied or discarded");
}

}  // namespace

Response post_rejudge(const Call& call) {
  Store& store = call.service.store;
  const std::string problem = problem_in_scope(call, call.parameter("problem")).id;
  try {
    return rejudge_reply(call,
                         start_rejudge(store, problem, call.user.name, call.parameter("replace") == "true"),
                         Action::manage, 202);
  } catch (const RejudgeIsOpen& conflict) {
    throw HttpError(409, conflict.what());
  }
}

Response get_rejudge(const Call& call) {
  return rejudge_reply(call, call.numeric_id(), Action::read_class);
}

Response get_proposal(const Call& call) {
  authorized_rejudge(call, call.numeric_id(), Action::read_class);
  const std::optional<Grade> grade =
      proposed_grade(call.service.store, call.numeric_id(), call.numeric_id("submission"));
  if (!grade) throw HttpError(404, "this rejudge is closed, or has no result for that submission");
  return json_reply(*grade);
}

Response post_rejudge_apply(const Call& call) {
  return close_rejudge(call, [&](std::int64_t id, const Course& course) {
    return apply_rejudge(call.service.store, course, id, call.user.name);
  });
}

Response post_rejudge_discard(const Call& call) {
  return close_rejudge(call, [&](std::int64_t id, const Course& /*course*/) {
    return discard_rejudge(call.service.store, id);
  });
}

}  // namespace grader
