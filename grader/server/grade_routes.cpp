#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/member.h"
#include "core/strings.h"
#include "core/submission.h"
#include "course/course.h"
#include "course/decision.h"
#include "course/report/student_json.h"
#include "io/archive.h"
#include "io/calendar.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "plugin/plugin_table.h"
#include "plugin/reporter.h"
#include "server/authorize.h"
#include "server/call.h"
#include "server/course_gradebook.h"
#include "server/course_marks.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/routes.h"
#include "store/marking.h"
#include "store/members.h"
#include "store/submissions.h"

namespace grader {

namespace {

constexpr std::size_t kMaxLineCommentBytes = 10'000;

CourseGradebook gradebook_for(const Call& call, const std::optional<Strings>& names = {}) {
  const CourseScope& scope = *call.scope;
  return {call.service.store, scope.course(), *scope.assignment,
          marks_in(call.service.store, scope.course(), *scope.assignment, names)};
}

const char* content_type_of(const std::string& name) {
  const std::string extension = extension_of(name);
  if (extension == ".html") return "text/html; charset=utf-8";
  if (extension == ".csv") return "text/csv; charset=utf-8";
  return extension == ".json" ? "application/json" : "application/octet-stream";
}

/// One file as it is, and several as a zip.
Response reply_with_files(const Call& call, const fs::path& folder, const std::string& name) {
  const std::vector<fs::path> files = fs::exists(folder) ? files_under(folder) : std::vector<fs::path>();
  if (files.empty())
    throw HttpError(
        404, "this assignment lacks what that report needs, such as a worksheet or the course system's ids");
  Response response{.content_type = "application/zip", .file = call.service.scratch.name()};
  if (files.size() > 1 || files[0].has_parent_path()) {
    ZipWriter zip(response.file);
    for (const fs::path& file : files) zip.add(file, read_own_file(folder / file));
    zip.finish();
    return as_download(response, name + ".zip");
  }
  fs::rename(folder / files[0], response.file);
  response.content_type = content_type_of(files[0]);
  if (extension_of(files[0]) != ".html") return as_download(response, files[0]);
  // Its scripts run, but in an origin of their own, with nothing to call.
  response.headers.emplace_back(
      "Content-Security-Policy",
      "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'");
  return response;
}

constexpr const char* kNoSuchStudent = "there is no such student in the course";

std::string student_in_path(const Call& call) {
  std::string name = composed(call.path.at("user"));
  const std::vector<Member> found = list_members(call.service.store, call.scope->course().id, Strings{name});
  if (found.empty() || found[0].role != Role::student) throw HttpError(404, kNoSuchStudent);
  return name;
}

}  // namespace

Response get_course_grades(const Call& call) {
  const Course& course = call.scope->course();
  Json assignments = Json::array();
  std::map<std::string, Json> students;
  for (const CourseAssignment& assignment : course.assignments) {
    assignments.push_back({{"id", assignment.id},
                           {"title", assignment.title},
                           {"max_score", json_number(assignment.policy.max_score())}});
    for (const StudentMark& each : marks_in(call.service.store, course, assignment)) {
      const Member& member = each.student;
      students
          .try_emplace(member.name,
                       Json{{"id", member.name}, {"name", member.full_name}, {"left", member.has_left}})
          .first->second["grades"][assignment.id] = {{"score", json_number(each.mark.total)},
                                                     {"attempts", each.attempts.size()},
                                                     {"late", each.mark.late.value_or(false)},
                                                     {"excused", each.override.exceptions.excused}};
    }
  }
  Json json{{"title", course.title}, {"assignments", assignments}, {"students", Json::array()}};
  for (auto& [name, student] : students) json["students"].push_back(std::move(student));
  return json_reply(json);
}

Response get_grades(const Call& call) {
  CourseGradebook grades = gradebook_for(call);
  if (call.parameter("analysis") != "false") grades.analyse(call.service.registry);
  // A student at a time, since the whole as a document takes many times the memory of its text.
  std::string text(trim(json_text(class_json(grades.book()), true)));
  text.back() = ',';
  text += "\"students\":[";
  for (std::size_t i = 0; i < grades.book().students.size(); ++i)
    text += (i == 0 ? "" : ",") + json_text(grades.json_of(i), true);
  return {.body = text + "]}\n"};
}

Response get_report(const Call& call) {
  const PluginTable<Reporter>& reporters = call.service.registry.reporters;
  const std::string& name = call.path.at("id");
  if (name != "all" && !reporters.has(name))
    throw HttpError(404, "unknown report; " + suggest(name, concatenated({"all"}, reporters.names())));
  CourseGradebook grades = gradebook_for(call);
  grades.analyse(call.service.registry);
  const TemporaryFile work = call.service.scratch.file();
  grades.put_sources_in(work.path() / "sources");
  fs::create_directories(work.path() / "out");
  for (const std::string& each : name == "all" ? reporters.names() : Strings{name})
    reporters.at(each).write(grades.book(), work.path() / "out");
  return reply_with_files(call, work.path() / "out", call.scope->assignment->id + "-" + name);
}

Response get_student_grade(const Call& call) {
  const CourseGradebook grades = gradebook_for(call, Strings{composed(call.path.at("user"))});
  if (grades.book().students.empty()) throw HttpError(404, kNoSuchStudent);
  return json_reply(grades.json_of(0));
}

Response patch_student_grade(const Call& call) {
  const CourseScope& scope = *call.scope;
  const CourseAssignment& assignment = *scope.assignment;
  const Json change = with_current_ids(call.json_body(), assignment);
  if (!is_only_marking(change)) call.require(Action::manage, scope);
  const std::string name = student_in_path(call);
  std::vector<StudentMark> marks =
      marks_in(call.service.store, scope.course(), assignment,
               call.parameter("alone") == "true" ? Strings{name} : assignment.teammates_of(name));
  std::vector<Member> students;
  students.reserve(marks.size());
  for (const StudentMark& each : marks) students.push_back(each.student);
  require_valid_decision(change, assignment);
  revise_decisions(
      call.service.store, scope.course().id, assignment.id, students, call.user.name,
      [&](const Member& student, Json& decision) {
        StudentMark& marked = marks[&student - students.data()];
        const auto total = [&] {
          marked.decide(decision_for(student, assignment, {{assignment.id, {{student.user_id, decision}}}}),
                        assignment);
          return json_number(marked.mark.total);
        };
        const Json before = total();
        add_change(decision, change, decision_for(student, assignment, {}));
        const Json after = total();
        if (marked.override.exceptions.excused && marked.override.exceptions.total)
          throw InputError("an excused student has no score; set one of the two to null");
        return Json{{"set", change}, {"before", before}, {"after", after}};
      });
  return get_student_grade(call);
}

Response get_grade_changes(const Call& call) {
  Json changes = Json::array();
  for (const GradeChangeRecord& record :
       list_grade_changes(call.service.store, call.scope->course().id, call.scope->assignment->id,
                          call.parameter("student"))) {
    changes.push_back({{"student", text_or_null(record.student)},
                       {"author", record.author},
                       {"time", format_utc(record.time)}});
    changes.back().update(record.change);
  }
  return json_reply({{"changes", changes}});
}

Response post_comment(const Call& call) {
  const auto [record, scope] = submission_in_path(call);
  call.require(Action::mark, scope);
  const Json body = call.json_body();
  const std::vector<SourceFile> files = stored_submission(call.service.store, record.id).files;
  const auto file = std::ranges::find(files, text_at(body, "file"), &SourceFile::name);
  if (file == files.end()) throw InputError("file: expected the name of one of the submission's files");
  const Json& line = member_at(body, "line");
  const std::int64_t lines = std::ranges::count(file->text, '\n') + 1;
  if (!line.is_number_integer() || line < 1 || line > lines)
    throw InputError(fmt::format("line: expected a number from 1 to {}", lines));
  const std::string text = printable(trim(text_at(body, "text")));
  if (text.empty() || text.size() > kMaxLineCommentBytes)
    throw InputError(fmt::format("text: expected up to {} bytes", kMaxLineCommentBytes));
  return json_reply(
      {{"id", add_line_comment(call.service.store, record.id,
                               {.file = file->name, .line = line, .text = text, .author = call.user.name})}},
      201);
}

Response delete_comment(const Call& call) {
  const auto [record, scope] = submission_in_path(call);
  call.require(Action::mark, scope);
  if (!remove_line_comment(call.service.store, record.id, call.numeric_id("comment")))
    throw HttpError(404, "not found");
  return json_reply(Json::object());
}

}  // namespace grader
