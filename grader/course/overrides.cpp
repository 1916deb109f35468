#include "course/overrides.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/text.h"

namespace grader {
namespace {

/// The student's own file of that name, from the latest attempt that has one; else a file beside the
/// overrides.
void add_file(const Yaml& yaml, const HandIn& hand_in, PartOverride& part) {
  const std::string wanted = yaml.text();
  Strings own_names;
  for (std::size_t attempt = hand_in.attempts.size(); attempt-- > 0;) {
    std::vector<const HandedFile*> found;
    for (const HandedFile& file : hand_in.attempts[attempt].files) {
      if (file.entry->kind != DownloadEntry::Kind::text) continue;
      own_names.push_back(file.claim.name);
      if (file.claim.name == wanted || file.entry->path == wanted) {
        found = {&file};
        break;
      }
      if (file.entry->path.ends_with("/" + wanted)) found.push_back(&file);
    }
    if (found.size() > 1)
      yaml.fail(fmt::format("this could be {} or {}", found[0]->claim.name, found[1]->claim.name));
    if (found.empty()) continue;
    part.files.push_back({found[0]->claim.name, found[0]->entry->location});
    part.attempt = std::max(part.attempt.value_or(0), attempt);
    return;
  }
  if (!fs::is_regular_file(yaml.path())) {
    yaml.fail(fmt::format("there is no {}, and it is none of the student's files; {}", yaml.path().string(),
                          suggest(wanted, own_names)));
  }
  part.files.push_back({printable(yaml.path().filename().native()), yaml.path()});
}

void read_files(const Yaml& yaml, const HandIn& hand_in, const Registry& registry, PartOverride& part) {
  for (const Yaml& file : yaml["file"].items()) add_file(file, hand_in, part);
  if (yaml["language"]) part.language = registry.read_language_id(yaml["language"]);
}

Override read_override(const Yaml& yaml, const Assignment& assignment, const HandIn& hand_in,
                       const Registry& registry) {
  // A bonus is allowed; more than twice the maximum is a slip of the finger.
  const auto read_score = [](const Yaml& score, double max) {
    return score ? std::optional(score.number(0, 2 * max)) : std::nullopt;
  };
  Strings ids;

  for (const AssignedProblem& problem : assignment.problems) {
    ids.push_back(problem.descriptor.id);
  }
  Override result{{.waive_late = yaml["waive_late"].boolean_or(false),
                   .excused = yaml["excused"].boolean_or(false),
                   .total = read_score(yaml["score"], assignment.policy.max_score())},
                  printable(trim(yaml["comment"].text_or(""))),
                  std::vector<PartOverride>(ids.size())};
  if (result.exceptions.excused && result.exceptions.total)
    yaml["score"].fail("an excused student has no score");
  if (ids.size() > 1 && (yaml["file"] || yaml["language"])) {
    yaml.fail(fmt::format("say which problem it is for: problems: {{{}: {{file: ...}}}}", ids[0]));
  }
  read_files(yaml, hand_in, registry, result.parts[0]);
  Strings names;
  for (const RubricPart& part : assignment.policy.rubric) names.push_back(part.name);
  for (const auto& [name, mark] : yaml["rubric"].entries()) {
    const std::size_t index = std::ranges::find(names, name) - names.begin();
    if (index == names.size()) mark.fail("not a part of the assignment's rubric; " + suggest(name, names));
    if (mark) result.exceptions.rubric[index] = mark.number(0, assignment.policy.rubric[index].points);
  }
  for (const auto& [id, entry] : yaml["problems"].entries()) {
    const std::size_t index = std::ranges::find(ids, id) - ids.begin();
    if (index == ids.size()) entry.fail("unknown problem; " + suggest(id, ids));
    entry.allow_keys("score file language comment");
    PartOverride& part = result.parts[index];
    if (const auto score = read_score(entry["score"], assignment.policy.weights[index]))
      result.exceptions.scores[index] = *score;
    part.comment = printable(trim(entry["comment"].text_or("")));
    read_files(entry, hand_in, registry, part);
  }
  return result;
}

}  // namespace

std::vector<Override> read_overrides(const Assignment& assignment, const Registry& registry,
                                     const PeopleIndex& people, std::vector<HandIn>& hand_ins) {
  Override nothing;
  nothing.parts.resize(assignment.problems.size());
  std::vector<Override> overrides(hand_ins.size(), nothing);
  if (assignment.inputs.overrides.empty()) return overrides;

  const Yaml yaml = Yaml::load(assignment.inputs.overrides);
  yaml["version"].require_version(1);
  yaml.allow_keys("version students");
  std::set<std::size_t> seen;
  for (const auto& [id, entry] : yaml["students"].entries()) {
    entry.allow_keys("name score excused waive_late file language comment problems rubric");
    std::optional<std::size_t> index = people.find({id});
    if (!index && !entry["name"]) {
      entry.fail(
          "no one student of the download or the roster has this id; to add a student, give a 'name' too");
    }
    if (!index) {
      index = hand_ins.size();
      hand_ins.push_back(
          {.student = {.id = excerpt(id, 200), .name = excerpt(entry["name"].text(), 200)}, .ids = {id}});
      overrides.push_back(nothing);
    }
    if (!seen.insert(*index).second) entry.fail("this student already has an entry, under another id");
    overrides[*index] = read_override(entry, assignment, hand_ins[*index], registry);
  }
  return overrides;
}

std::string_view overrides_template() {
  return R"(# Your decisions. Every run into this folder reads this file, and none changes it.
# Remove the # before a line to use it, then grade again.
version: 1
students:
#  4102: {score: 85, comment: Appeal upheld.}
#  4103: {excused: true}
#  4104: {waive_late: true}
#  4105: {file: maze_final.cpp}   # one of the student's own files, or a path from this folder
#  4106: {language: cpp14}
#  4108: {rubric: {style: 8}}
#  4107: {problems: {2206: {file: a.cpp}, 16930: {score: 40}}}
)";
}

}  // namespace grader
