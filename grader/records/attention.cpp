#include "records/attention.h"

#include <algorithm>
#include <set>

#include "records/student_records.h"

namespace grader {

namespace {

void add_results_in_doubt(Store& store, const Assignment& assignment, std::size_t problem,
                          const std::vector<StudentRecord>& records, std::vector<Attention>& list) {
  Attention failed{Attention::Kind::judge_error, assignment.id, assignment.problems[problem].id};
  Attention old{Attention::Kind::old_tests, assignment.id, failed.problem};
  const std::set<std::int64_t> outdated = outdated_results(store, assignment.problems[problem].stored_id);
  for (const StudentRecord& record : records) {
    const Decision& decision = record.standing.decision;
    const std::optional<std::size_t> counted = record.standing.mark.problems[problem].attempt;
    if (!counted || decision.total || decision.excused || decision.scores.contains(problem)) continue;
    const StoredAttempt& attempt = record.attempts[*counted];
    if (attempt.verdict == Verdict::judge_error) {
      failed.students.push_back(record.student.name);
    } else if (outdated.contains(attempt.id)) {
      old.students.push_back(record.student.name);
    }
  }
  list.insert(list.end(), {failed, old});
}

}  // namespace

std::vector<Attention> attention_in(Store& store, const Course& course) {
  std::vector<Attention> list;
  for_each_assignment(
      store, course, {}, [&](const Assignment& assignment, const std::vector<StudentRecord>& records) {
        for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem)
          add_results_in_doubt(store, assignment, problem, records, list);
        Attention& unmarked = list.emplace_back(Attention{Attention::Kind::unmarked, assignment.id});
        for (const StudentRecord& record : records) {
          if (record.standing.awaits_marks()) unmarked.students.push_back(record.student.name);
        }
      });
  std::erase_if(list, [](const Attention& each) { return each.students.empty(); });
  return list;
}

}  // namespace grader
