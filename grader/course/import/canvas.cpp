// The importer of Canvas's zip of submissions.

#include <optional>
#include <string>

#include "core/bundled.h"
#include "core/strings.h"
#include "course/import/path_claims.h"
#include "plugin/importer.h"
#include "plugin/registry.h"

namespace grader {
namespace {

/// "maze-1.cpp" gives "maze.cpp"; a name without such a suffix gives nothing.
std::string without_copy_number(const std::string& name) {
  const std::size_t dash = name.rfind('-');
  const std::size_t dot = name.find('.', dash);
  if (dash == 0 || dot == std::string::npos || dot - dash > 3 ||
      !is_digits(name.substr(dash + 1, dot - dash - 1)))
    return "";
  return name.substr(0, dash) + name.substr(dot);
}

/// name[_LATE]_userId_fileId_original, name[_LATE]_userId_text.html, or [LATE_]anon_anonId_fileId_original
std::optional<Claim> parse_canvas(const std::string& component) {
  const Strings words = split(component, '_');
  const auto is_late_mark = [](const std::string& word) { return lower(word) == "late"; };
  for (std::size_t id = 1; id + 1 < words.size(); ++id) {
    const bool anonymous = words[id - 1] == "anon" && (id == 1 || (id == 2 && is_late_mark(words[0])));
    const bool typed = id + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
    const bool uploaded = is_digits(words[id + 1]) && id + 2 < words.size();
    if ((!anonymous && !is_digits(words[id])) || (!typed && !uploaded)) continue;
    const bool late = id > 1 && is_late_mark(words[anonymous ? 0 : id - 1]);
    const std::string name = join_range(words, typed ? id + 1 : id + 2, words.size());
    return Claim{.student_id = words[id],
                 .student_name = anonymous ? "anonymous" : join_range(words, 0, late ? id - 1 : id),
                 .name = name,
                 .earlier_name = without_copy_number(name),
                 .late = late};
  }
  return std::nullopt;
}

Claims claim_canvas(const Download& download, const Registry& /*registry*/) {
  return claim_by_component(download, parse_canvas);
}

std::size_t fit_canvas(const Download& download, const Registry& /*registry*/) {
  return fit_of_claims(download, claim_by_component(download, parse_canvas), Marks::could_be_chance);
}

const Bundled<Importer> kCanvas(
    {.name = "canvas", .claim = claim_canvas, .fit = fit_canvas, .id_system = "canvas"});

}  // namespace
}  // namespace grader
