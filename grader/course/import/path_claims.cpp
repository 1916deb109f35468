#include "course/import/path_claims.h"

#include <algorithm>

namespace grader {

Claims claim_by_component(const Download& download, std::optional<Claim> (*parse)(const std::string&)) {
  Claims claims;
  for (const DownloadEntry& entry : download) {
    const Strings components = split(entry.path, '/');
    std::optional<Claim> claim;
    for (std::size_t i = 0; i < components.size() && !claim; ++i) {
      claim = parse(components[i]);
      if (!claim || i + 1 == components.size()) continue;
      claim->name += (claim->name.empty() ? "" : "/") + join_range(components, i + 1, components.size(), "/");
      claim->earlier_name.clear();
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

std::size_t fit_of_claims(const Download& download, const Claims& claims, Marks marks) {
  std::size_t files = 0;
  std::size_t claimed = 0;
  for (std::size_t i = 0; i < download.size(); ++i) {
    if (download[i].kind == DownloadEntry::Kind::litter || download[i].kind == DownloadEntry::Kind::folder)
      continue;
    ++files;
    claimed += claims[i] ? 1 : 0;
  }
  return claimed == 0 || 2 * claimed < files ? 0 : 10 * claimed + (marks == Marks::unmistakable ? 1 : 0);
}

std::string join_range(const Strings& parts, std::size_t from, std::size_t to, std::string_view separator) {
  const auto at = [&](std::size_t i) {
    return parts.begin() + static_cast<std::ptrdiff_t>(std::min(i, parts.size()));
  };
  return join(Strings(at(from), at(to)), separator);
}

}  // namespace grader
