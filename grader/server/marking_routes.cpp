#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "course/model/decision_json.h"
#include "io/calendar.h"
#include "io/text.h"
#include "records/marking.h"
#include "server/course_scope.h"
#include "server/routes.h"
#include "store/marking.h"
#include "store/members.h"

namespace grader {

namespace {

SubmissionRecord submission_to_mark(const Call& call) {
  const auto [record, scope] = submission_in_path(call);
  call.require(Action::mark, scope);
  return record;
}

/// An empty text removes it.
Response reword_comment(const Call& call, const SubmissionRecord& submission, const std::string& text) {
  const std::int64_t id = call.numeric_id("comment");
  if (id == 0 || !change_line_comment(call.service.store, submission,
                                      {.id = id, .text = text, .author = call.user.name}))
    throw HttpError(404, "this comment has been removed");
  return json_reply(Json::object());
}

/// The id 0 adds one, and null removes one.
std::int64_t save_comment(const Call& call, std::int64_t id, const Json& comment) {
  const std::optional<std::int64_t> saved = change_saved_comment(
      call.service.store, call.scope.course(), *call.scope.assignment, id, comment, call.user.name);
  if (!saved) throw HttpError(404, "this comment has been removed");
  return *saved;
}

Json saved_comment_in(const Json& body) {
  const Json points = body.value("points", Json(0));
  if (!points.is_number() || points > 1'000'000 || points < -1'000'000)
    throw InputError("points: expected a number, such as -2");
  return {{"text", message_at(body, "text")}, {"part", text_at(body, "part")}, {"points", points}};
}

std::int64_t saved_comment_in_path(const Call& call) {
  if (call.numeric_id() == 0) throw HttpError(404, "not found");
  return call.numeric_id();
}

}  // namespace

Response get_saved_comments(const Call& call) {
  Json comments = Json::array();
  for (auto& [id, comment] :
       saved_comments_in(call.service.store, call.scope.course().id, call.scope.assignment->id)) {
    comment["id"] = id;
    comments.push_back(comment);
  }
  return json_reply({{"comments", comments}});
}

Response post_saved_comment(const Call& call) {
  return json_reply({{"id", save_comment(call, 0, saved_comment_in(call.json_body()))}}, 201);
}

Response put_saved_comment(const Call& call) {
  return json_reply(
      {{"id", save_comment(call, saved_comment_in_path(call), saved_comment_in(call.json_body()))}});
}

Response delete_saved_comment(const Call& call) {
  return json_reply({{"id", save_comment(call, saved_comment_in_path(call), nullptr)}});
}

Response patch_student_grade(const Call& call) {
  const CourseScope& scope = call.scope;
  DecisionChange request{.student = composed(call.path.at("user")),
                         .author = call.user.name,
                         .change = with_current_ids(call.json_body(), *scope.assignment),
                         .is_alone = call.parameter("alone") == "true"};
  if (request.change.contains("seen")) request.seen = request.change["seen"];
  request.change.erase("seen");
  if (!is_only_marking(request.change)) call.require(Action::manage, scope);
  const std::vector<Member> found =
      list_members(call.service.store, scope.course().id, Strings{request.student});
  if (found.empty() || found[0].role != Role::student)
    throw HttpError(404, "there is no such student in the course");
  try {
    change_decision(call.service.store, scope.course(), *scope.assignment, request);
  } catch (const UnseenChanges& refusal) {
    Json reply{{"error", refusal.what()}, {"decision", refusal.decision}};
    for (const Clash& clash : refusal.clashes)
      reply["clashes"].push_back({{"path", clash.path}, {"saved", clash.saved}, {"wanted", clash.wanted}});
    return json_reply(reply, 409);
  }
  return get_student_grade(call);
}

Response get_grade_changes(const Call& call) {
  Json changes = Json::array();
  for (const GradeChangeRecord& record :
       list_grade_changes(call.service.store, call.scope.course().id, call.scope.assignment->id,
                          call.parameter("student"))) {
    changes.push_back({{"student", text_or_null(record.student)},
                       {"author", record.author},
                       {"time", format_utc(record.time)}});
    changes.back().update(record.change);
  }
  return json_reply({{"changes", changes}});
}

Response post_comment(const Call& call) {
  const SubmissionRecord record = submission_to_mark(call);
  const Json body = call.json_body();
  const std::vector<SourceFile> files = stored_submission(call.service.store, record.id).files;
  const auto file = std::ranges::find(files, text_at(body, "file"), &SourceFile::name);
  if (file == files.end()) throw InputError("file: expected the name of one of the submission's files");
  const Json& line = member_at(body, "line");
  const std::int64_t lines = std::ranges::count(file->text, '\n') + 1;
  if (!line.is_number_integer() || line < 1 || line > lines)
    throw InputError(fmt::format("line: expected a number from 1 to {}", lines));
  const LineComment comment{
      .file = file->name, .line = line, .text = message_at(body, "text"), .author = call.user.name};
  return json_reply({{"id", change_line_comment(call.service.store, record, comment).value()}}, 201);
}

Response patch_comment(const Call& call) {
  const SubmissionRecord record = submission_to_mark(call);
  return reword_comment(call, record, message_at(call.json_body(), "text"));
}

Response delete_comment(const Call& call) {
  return reword_comment(call, submission_to_mark(call), "");
}

}  // namespace grader
