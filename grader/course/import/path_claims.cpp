#include "course/import/path_claims.h"

#include <algorithm>
#include <set>

namespace grader {

namespace {

/// How many folders all the files are in.
std::size_t wrapper_depth(const Download& download) {
  std::optional<std::string> common;
  for (const DownloadEntry& entry : download) {
    if (!entry.is_claimable()) continue;
    if (!common) common = entry.path;
    common->erase(std::ranges::mismatch(*common, entry.path).in1, common->end());
  }
  return std::ranges::count(common.value_or(""), '/');
}

Claims claim_from_depth(const Download& download, std::optional<Claim> (*parse)(const std::string&),
                        std::size_t depth) {
  Claims claims;
  for (const DownloadEntry& entry : download) {
    const Strings components = split(entry.path, '/');
    std::optional<Claim> claim;
    for (std::size_t i = depth; i < components.size() && !claim; ++i) {
      claim = parse(components[i]);
      if (!claim || i + 1 == components.size()) continue;
      claim->name += (claim->name.empty() ? "" : "/") + join_range(components, i + 1, components.size(), "/");
      claim->earlier_name.clear();
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

}  // namespace

Claims claim_by_component(const Download& download, std::optional<Claim> (*parse)(const std::string&)) {
  // A wrapper's name can look like a student's. It is one only if there are not several students inside it.
  Claims inside = claim_from_depth(download, parse, wrapper_depth(download));
  std::set<std::string> students;
  for (const std::optional<Claim>& claim : inside) {
    if (claim) students.insert(claim->student_id);
  }
  return students.size() > 1 ? inside : claim_from_depth(download, parse, 0);
}

std::size_t fit_of_claims(const Download& download, const Claims& claims, Evidence evidence) {
  std::size_t files = 0;
  std::size_t claimed = 0;
  for (std::size_t i = 0; i < download.size(); ++i) {
    if (!download[i].is_claimable()) continue;
    ++files;
    claimed += claims[i] ? 1 : 0;
  }
  return claimed == 0 || 2 * claimed < files ? 0
                                             : 10 * claimed + (evidence == Evidence::unmistakable ? 1 : 0);
}

std::string join_range(const Strings& parts, std::size_t from, std::size_t to, std::string_view separator) {
  const auto at = [&](std::size_t i) {
    return parts.begin() + static_cast<std::ptrdiff_t>(std::min(i, parts.size()));
  };
  return join(Strings(at(from), at(to)), separator);
}

}  // namespace grader
