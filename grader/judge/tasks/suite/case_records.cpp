#include "judge/tasks/suite/case_records.h"

#include "core/strings.h"
#include "io/json.h"
#include "io/text.h"

namespace grader {

std::vector<CaseRecord> parse_case_records(std::string_view output, const std::string& key) {
  std::vector<CaseRecord> records;
  for (const std::string& piece : split(output, '\x1e')) {
    const std::size_t start = piece.find(key + '\x1f');
    const Strings fields = split(start == std::string::npos ? "" : piece.substr(start), '\x1f');
    if (fields.size() < 6) continue;
    const Json marks =
        Json::parse(fields.size() > 7 && fields[7].size() < 4000 ? fields[7] : "{}", nullptr, false);
    records.push_back({fields[1], excerpt(fields[2], 1000), fields[3], fields[4], fields[5],
                       fields.size() > 6 ? fields[6] : "", excerpt(text_at(marks, "title"), 300),
                       number_at(marks, "points"), text_at(marks, "visibility"), number_at(marks, "score")});
  }
  return records;
}

bool is_pass(const std::vector<CaseRecord>& records, const std::string& selector) {
  bool has_passed = false;
  for (const CaseRecord& record : records) {
    if (!record.concerns(selector)) continue;
    if (record.status != "pass") return false;
    has_passed = true;
  }
  return has_passed;
}

}  // namespace grader
