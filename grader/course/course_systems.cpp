// Importers for the downloads of course systems. Each writes who handed a file in into one component
// of its path, so wrapper folders before that and the student's own folders after it do not matter.

#include <map>

#include "course/importers.h"
#include "io/files.h"
#include "io/text.h"

namespace grader {
namespace {

bool is_number(const std::string& text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
}

std::string join_range(const Strings& parts, std::size_t from, std::size_t to,
                       std::string_view separator = "_") {
  const auto at = [&](std::size_t i) {
    return parts.begin() + static_cast<std::ptrdiff_t>(std::min(i, parts.size()));
  };
  return join(Strings(at(from), at(to)), separator);
}

/// Gives `parse` each component of each path, split at underscores, until it makes a claim.
Claims claim_by_component(const Download& download, std::optional<Claim> (*parse)(const Strings& words)) {
  Claims claims;
  for (const DownloadEntry& entry : download) {
    const Strings components = split(entry.path, '/');
    std::optional<Claim> claim;
    for (std::size_t i = 0; i < components.size() && !claim; ++i) {
      claim = parse(split(components[i], '_'));
      if (!claim || i + 1 == components.size()) continue;
      claim->name += (claim->name.empty() ? "" : "/") + join_range(components, i + 1, components.size(), "/");
      claim->earlier_name.clear();
    }
    claims.push_back(std::move(claim));
  }
  return claims;
}

/// "maze-1.cpp" gives "maze.cpp"; a name without such a suffix gives nothing.
std::string without_copy_number(const std::string& name) {
  const std::size_t dash = name.rfind('-');
  const std::size_t dot = name.find('.', dash);
  if (dash == 0 || dot == std::string::npos || dot - dash > 3 ||
      !is_number(name.substr(dash + 1, dot - dash - 1)))
    return "";
  return name.substr(0, dash) + name.substr(dot);
}

/// name[_LATE]_userId_fileId_original, name[_LATE]_userId_text.html, or [LATE_]anon_anonId_fileId_original
std::optional<Claim> parse_canvas(const Strings& words) {
  const auto is_late_mark = [](const std::string& word) { return lower(word) == "late"; };
  for (std::size_t id = 1; id + 1 < words.size(); ++id) {
    const bool anonymous = words[id - 1] == "anon" && (id == 1 || (id == 2 && is_late_mark(words[0])));
    const bool typed = id + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
    const bool uploaded = is_number(words[id + 1]) && id + 2 < words.size();
    if ((!anonymous && !is_number(words[id])) || (!typed && !uploaded)) continue;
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

/// Name_participantId_assignsubmission_file[_original]
std::optional<Claim> parse_moodle(const Strings& words) {
  for (std::size_t mark = 2; mark + 1 < words.size(); ++mark) {
    if (words[mark] != "assignsubmission" || !is_number(words[mark - 1])) continue;
    return Claim{.student_id = words[mark - 1],
                 .student_name = join_range(words, 0, mark - 1, " "),
                 .name = join_range(words, mark + 2, words.size())};
  }
  return std::nullopt;
}

/// assignment_user_attempt_YYYY-MM-DD-hh-mm-ss[_original | .txt]. The word "attempt" is translated, so
/// the time is the anchor. The id still begins with the assignment's name.
std::optional<Claim> parse_blackboard(const Strings& words) {
  constexpr std::size_t kStampLength = 19;
  for (std::size_t at = 3; at < words.size(); ++at) {
    const std::string stamp = words[at].substr(0, kStampLength);
    const Strings fields = split(stamp, '-');
    if (stamp.size() != kStampLength || fields.size() != 6 || !std::ranges::all_of(fields, is_number))
      continue;
    const bool receipt = words[at] == stamp + ".txt";
    if (!receipt && (words[at] != stamp || at + 1 == words.size() || words[0] == "gradebook")) continue;
    return Claim{.student_id = join_range(words, 0, at - 1),
                 .name = join_range(words, at + 1, words.size()),
                 .attempt = stamp,
                 .time = join_range(fields, 0, 3, "-") + " " + join_range(fields, 3, 6, ":"),
                 .is_receipt = receipt};
  }
  return std::nullopt;
}

struct Person {
  std::string id;
  std::string name;
};

/// A receipt begins "Name: Mina Park (mpark)".
std::optional<Person> read_receipt(const DownloadEntry& receipt) {
  if (receipt.kind != DownloadEntry::Kind::text) return std::nullopt;
  const std::string line(trim(split(plain_text(read_or_empty(receipt.location)), '\n')[0]));
  const std::size_t colon = line.find(':');
  const std::size_t open = line.rfind('(');
  if (open == std::string::npos || colon > open || !line.ends_with(')')) return std::nullopt;
  return Person{excerpt(composed(line.substr(open + 1, line.size() - open - 2)), 200),
                excerpt(composed(trim(line.substr(colon + 1, open - colon - 1))), 200)};
}

}  // namespace

Claims import_canvas(const Download& download) {
  return claim_by_component(download, parse_canvas);
}

Claims import_moodle(const Download& download) {
  return claim_by_component(download, parse_moodle);
}

Claims import_blackboard(const Download& download) {
  Claims claims = claim_by_component(download, parse_blackboard);
  // Both the assignment's name and a user's may hold underscores. Receipts tell where one ends, and
  // without them it is the words that all files begin with.
  std::map<std::string, Person> people;
  std::optional<Strings> assignment;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    if (!claims[i]) continue;
    const std::string& stem = claims[i]->student_id;
    const std::optional<Person> person = claims[i]->is_receipt ? read_receipt(download[i]) : std::nullopt;
    const bool confirmed = person && stem.ends_with("_" + person->id);
    if (confirmed) people[stem] = *person;
    const Strings words =
        split(stem.substr(0, confirmed ? stem.size() - person->id.size() - 1 : stem.rfind('_')), '_');
    if (!assignment) assignment = words;
    assignment->erase(std::ranges::mismatch(*assignment, words).in1, assignment->end());
  }
  for (std::optional<Claim>& claim : claims) {
    if (!claim) continue;
    const Strings words = split(claim->student_id, '_');
    const auto known = people.find(claim->student_id);
    claim->student_id =
        known != people.end() ? known->second.id : join_range(words, assignment->size(), words.size());
    if (known != people.end()) claim->student_name = known->second.name;
  }
  return claims;
}

}  // namespace grader
