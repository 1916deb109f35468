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

constexpr std::size_t kMaxLineCommentBytes = 10'000;

std::string comment_text_in(const Json& body) {
  std::string text = printable(trim(text_at(body, "text")));
  if (text.empty() || text.size() > kMaxLineCommentBytes)
    throw InputError(fmt::format("text: expected up to {} bytes", kMaxLineCommentBytes));
  return text;
}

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

}  // namespace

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
      .file = file->name, .line = line, .text = comment_text_in(body), .author = call.user.name};
  return json_reply({{"id", change_line_comment(call.service.store, record, comment).value()}}, 201);
}

Response patch_comment(const Call& call) {
  const SubmissionRecord record = submission_to_mark(call);
  return reword_comment(call, record, comment_text_in(call.json_body()));
}

Response delete_comment(const Call& call) {
  return reword_comment(call, submission_to_mark(call), "");
}

}  // namespace grader
