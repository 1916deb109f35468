#include "records/own_term.h"

#include <algorithm>

namespace grader {

OwnTerm::OwnTerm(Store& store, const ServedCourse& served, const std::string& user, Instant now,
                 bool as_student)
    : now_(now) {
  for_each_assignment(store, *served.course, {Strings{user}, as_student, served.withheld_at(now), true},
                      [&](const Assignment& assignment, const std::vector<StudentRecord>& records) {
                        if (records.empty()) return;
                        records_[&assignment] = records[0];
                        // The next attempt will be their present team's.
                        std::optional<Instant>& extension =
                            term_.emplace_back(&assignment, records[0].standing).second.decision.extension;
                        extension = std::max(extension, served.extension_of(assignment, user));
                      });
}

const StudentRecord* OwnTerm::record_in(const Assignment& assignment) const {
  return records_.contains(&assignment) ? &records_.at(&assignment) : nullptr;
}

std::int64_t OwnTerm::late_days_balance() const {
  return term_.empty() ? 0 : term_.back().second.late_days_after().most;
}

Outlook OwnTerm::outlook(const Assignment& assignment, std::size_t problem) const {
  return outlook_of(term_, std::ranges::find(term_, &assignment, &Term::value_type::first) - term_.begin(),
                    problem, now_);
}

}  // namespace grader
