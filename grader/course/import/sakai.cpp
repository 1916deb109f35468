// The importer of Sakai's "Download All".

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "core/bundled.h"
#include "core/strings.h"
#include "course/import/attempt_labels.h"
#include "course/import/path_claims.h"
#include "io/files.h"
#include "plugin/importer.h"
#include "plugin/registry.h"

namespace grader {

namespace {

constexpr std::string_view kSakaiAttachments = "Submission attachment(s)";

/// "Park, Mina(mpark)", as a folder or followed by an underscore.
std::optional<Claim> parse_sakai(const std::string& component) {
  const std::size_t end = std::min(component.find(")_"), component.size() - 1);
  const std::size_t open = component.rfind('(', end);
  if (open == std::string::npos || open == 0 || component[end] != ')' || end == open + 1 ||
      component.starts_with(kSakaiAttachments))
    return std::nullopt;
  return Claim{.student_id = component.substr(open + 1, end - open - 1),
               .student_name = std::string(trim(component.substr(0, open))),
               .name = component.substr(std::min(end + 2, component.size()))};
}

/// Either as ISO 8601, or as 20260302145900123 in UTC.
std::string sakai_time(const DownloadEntry& file) {
  const std::string text(trim(read_or_empty(file.location)));
  const bool is_packed = text.size() == 17 && is_digits(text);
  const auto two = [&](std::size_t at) { return text.substr(at, 2); };
  const std::string time = sortable_date(is_packed ? fmt::format("{}-{}-{} {}:{}:{}", text.substr(0, 4),
                                                                 two(4), two(6), two(8), two(10), two(12))
                                                   : text);
  return time.empty() ? "" : time + "Z";
}

/// Sakai keeps a student's files in one subfolder and the teacher's in another, and translates both names.
/// The students' is the one in which the most of those who handed in have files. Empty where that does not
/// tell.
std::string students_subfolder(const Download& download, const Claims& claims,
                               const std::map<std::string, std::string>& times) {
  std::map<std::string, std::set<std::string>> students;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const std::optional<Claim>& claim = claims[i];
    if (!claim || claim->attempt.empty() || !download[i].is_claimable()) continue;
    if (claim->attempt == kSakaiAttachments) return claim->attempt;
    if (times.empty() || times.contains(claim->student_id))
      students[claim->attempt].insert(claim->student_id);
  }
  std::multimap<std::size_t, std::string, std::greater<>> by_count;
  for (const auto& [folder, ids] : students) by_count.emplace(ids.size(), folder);
  return by_count.empty() || by_count.count(by_count.begin()->first) > 1 ? "" : by_count.begin()->second;
}

/// Sakai's own files lie directly in the student's folder, and theirs in a subfolder whose name is
/// translated.
Claims claim_sakai(const Download& download, const Registry& /*registry*/) {
  Claims claims = claim_by_component(download, parse_sakai);
  std::map<std::string, std::string> times;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i] && matches_any({"grades.*", "*/grades.*"}, download[i].path))
      claims[i] = Claim{.is_paperwork = true};
    if (!claims[i] || claims[i]->is_paperwork) continue;
    Claim& claim = *claims[i];
    const std::size_t folder_end =
        claim.name.starts_with(kSakaiAttachments) ? kSakaiAttachments.size() : claim.name.find('/');
    if (claim.name == "timestamp.txt") {
      claim.is_receipt = true;
      times[claim.student_id] = sakai_time(download[i]);
    } else if (matches_any({"feedback*", "comments.txt", "members.txt", "*_submissionText.*"},
                           claim.name.substr(0, folder_end))) {
      claim.is_paperwork = true;
    } else if (folder_end < claim.name.size()) {
      claim.attempt = claim.name.substr(0, folder_end);
      claim.name.erase(0, folder_end + 1);
    }
  }
  const std::string own_folder = students_subfolder(download, claims, times);
  for (std::optional<Claim>& claim : claims) {
    if (!claim) continue;
    claim->time = times[claim->student_id];
    // Where the subfolders cannot be told apart, they stay attempts of unknown order, which the teacher
    // settles.
    claim->has_order = !own_folder.empty();
    if (!claim->has_order) continue;
    claim->is_paperwork |= !claim->attempt.empty() && claim->attempt != own_folder;
    claim->attempt.clear();
  }
  return claims;
}

std::size_t fit_sakai(const Download& download, const Registry& registry) {
  const bool has_own_files = std::ranges::any_of(download, [](const DownloadEntry& entry) {
    return contains(entry.path, kSakaiAttachments) || entry.path.ends_with(")/timestamp.txt");
  });
  return has_own_files ? fit_of_claims(download, claim_sakai(download, registry), Evidence::unmistakable) : 0;
}

const Bundled<Importer> kSakai({.name = "sakai", .claim = claim_sakai, .fit = fit_sakai});

}  // namespace

}  // namespace grader
