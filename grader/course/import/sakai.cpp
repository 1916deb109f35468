// The importer of Sakai's "Download All".

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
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
      claim.name.erase(0, folder_end + 1);
    }
  }
  for (std::optional<Claim>& claim : claims) {
    if (claim) claim->time = times[claim->student_id];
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
