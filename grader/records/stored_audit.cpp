#include "records/stored_audit.h"

#include <algorithm>

#include "io/hash.h"
#include "store/audits.h"

namespace grader {

StoredAudit audit_of(Store& store, const StoredProblem& problem, const Passing& passing,
                     const Strings& leads) {
  Json submissions = Json::array();
  for (const auto& [id, students] : passing) submissions.push_back(id);
  const std::string basis = hash_of_parts({problem.version, submissions.dump()});
  const Json result = audit_result(store, problem.id);
  const bool is_of_these_tests = text_at(result, "version") == problem.version;
  StoredAudit stored{.is_pending = !passing.empty() && text_at(result, "basis") != basis};
  if (stored.is_pending)
    request_audit(
        store, problem.id,
        {{"basis", basis}, {"version", problem.version}, {"submissions", submissions}, {"leads", leads}});
  if (!is_of_these_tests || !result.contains("examined")) return stored;

  const auto students_of = [&](const Json& ids) {
    std::vector<std::size_t> students;
    for (const std::int64_t id : ids) {
      if (passing.contains(id)) students.insert(students.end(), passing.at(id).begin(), passing.at(id).end());
    }
    std::ranges::sort(students);
    return students;
  };
  Audit& audit = stored.audit.emplace(Audit{.examined = students_of(result["examined"]).size()});
  for (const auto& [key, inputs] : {std::pair{"tests", &audit.tests}, {"doubts", &audit.doubts}}) {
    for (const Json& each : result[key]) {
      Audit::Input input{each.at("example").get<Counterexample>(), students_of(each.at("submissions"))};
      if (!input.students.empty()) inputs->push_back(std::move(input));
    }
  }
  return stored;
}

Json audit_result_for(const Json& request, const std::vector<std::int64_t>& submissions,
                      const std::optional<Audit>& audit) {
  Json result{{"basis", text_at(request, "basis")}, {"version", text_at(request, "version")}};
  if (!audit) return result;
  result["examined"] = submissions;
  for (const auto& [key, inputs] : {std::pair{"tests", &audit->tests}, {"doubts", &audit->doubts}}) {
    result[key] = Json::array();
    for (const Audit::Input& input : *inputs) {
      Json ids = Json::array();
      for (const std::size_t index : input.students) ids.push_back(submissions[index]);
      result[key].push_back({{"example", input.example}, {"submissions", ids}});
    }
  }
  return result;
}

}  // namespace grader
