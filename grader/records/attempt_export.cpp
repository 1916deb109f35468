#include "records/attempt_export.h"

#include <set>

#include "course/download/daemon_record.h"
#include "course/import/daemon_export.h"
#include "course/model/decision_json.h"
#include "io/archive.h"
#include "records/served_course.h"
#include "records/student_records.h"
#include "store/problems.h"
#include "store/submissions.h"

namespace grader {

namespace {

void add_attempts(Store& store, SubmissionFilter filter, const std::function<bool(std::int64_t)>& is_wanted,
                  ZipWriter& zip) {
  filter.limit = 500;
  for (std::vector<SubmissionRecord> page; !(page = list_submissions(store, filter)).empty();
       filter.before = page.back().id) {
    for (const SubmissionRecord& record : page) {
      if (!is_wanted(record.id)) continue;
      const std::string folder = exported_attempt_folder(record.user, record.problem_name, record.id,
                                                         record.submitted, record.language);
      for (const SourceFile& file : stored_submission(store, record.id).all_files())
        zip.add(folder + file.name, file.text);
    }
  }
}

}  // namespace

void export_assignment(Store& store, const Course& course, const Assignment& assignment,
                       const fs::path& file) {
  DaemonRecord record;
  std::set<std::int64_t> ids;
  for (const StudentRecord& each : records_in(store, course, assignment)) {
    RecordedStudent& student =
        record.emplace_back(RecordedStudent{each.student,
                                            each.team.name,
                                            {},
                                            each.standing.late_days_left,
                                            each.decision,
                                            decision_for(each.student.name, assignment, {})});
    if (const std::optional<Instant> deadline = each.standing.decision.extension)
      set_deadline(student.decision, *deadline);
    for (const StoredAttempt& attempt : each.attempts) ids.insert(student.attempts.emplace_back(attempt.id));
  }
  Strings problems;
  for (const AssignedProblem& problem : assignment.problems) problems.push_back(problem.stored_id);
  ZipWriter zip(file);
  zip.add(kRecordName, record_text(record));
  add_attempts(
      store, {.problems = problems}, [&](std::int64_t id) { return ids.contains(id); }, zip);
  zip.finish();
}

void export_practice(Store& store, const std::optional<std::string>& problem, const fs::path& file) {
  Strings problems;
  for (const StoredProblem& each : find_problems(store, {"", "", problem})) problems.push_back(each.id);
  ZipWriter zip(file);
  add_attempts(
      store, {.students_only = true, .problems = problems}, [](std::int64_t) { return true; }, zip);
  zip.finish();
}

bool export_removed_work(Store& store, const std::string& course, const fs::path& file) {
  Strings problems;
  for (const StoredProblem& each : find_problems(store, {course})) {
    if (!each.is_listed) problems.push_back(each.id);
  }
  if (problems.empty()) return false;
  ZipWriter zip(file);
  add_attempts(
      store, {.problems = problems}, [](std::int64_t) { return true; }, zip);
  zip.finish();
  return true;
}

}  // namespace grader
