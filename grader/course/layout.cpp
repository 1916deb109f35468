#include "course/layout.h"

#include <fmt/core.h>

#include "io/text.h"

namespace grader {

std::string detect_layout(const Download& download, const Registry& registry) {
  const auto is_file = [](const DownloadEntry& entry) {
    return entry.kind != DownloadEntry::Kind::litter && entry.kind != DownloadEntry::Kind::folder;
  };
  // A course system's importer must know at least half of the files. Moodle's and Blackboard's marks are
  // unmistakable, so on a tie they beat Canvas's two numbers.
  std::ptrdiff_t most = (std::ranges::count_if(download, is_file) - 1) / 2;
  std::string best;
  for (const char* name : {"grader", "moodle", "blackboard", "canvas"}) {
    const Claims claims = registry.importers.at(name)(download);
    std::ptrdiff_t known = 0;
    for (std::size_t i = 0; i < claims.size(); ++i) known += claims[i] && is_file(download[i]) ? 1 : 0;
    if (known > most) std::tie(best, most) = std::pair(name, known);
  }
  return best.empty() ? detect_plain_layout(download, registry) : best;
}

Claims import_download(const Download& download, const Assignment& assignment, const Registry& registry,
                       Gradebook& book) {
  const std::string& from = assignment.inputs.from;
  Strings problems;
  for (const AssignedProblem& problem : assignment.problems)
    problems.insert(problems.end(), problem.names.begin(), problem.names.end());
  if (contains(from, "{")) {
    book.layout = printable(from);
    return pattern_importer(from, problems)(download);
  }
  book.layout = from.empty() ? detect_layout(download, registry) : printable(from);
  if (!contains(registry.importers.names(), book.layout)) book.layout = lower(book.layout);
  if (from.empty() && book.layout == "files" && assignment.problems.size() > 1) {
    throw InputError(
        "with several problems, say how a file's name tells student from problem, as in --from "
        "'{student}_{problem}.*'");
  }
  Claims claims = registry.importers.at(book.layout)(download);
  for (std::optional<Claim>& claim : claims) {
    if (claim && !claim->problem.empty() && !contains(problems, claim->problem))
      claim->for_another_assignment = true;
  }
  return claims;
}

void doubt_the_layout(const Assignment& assignment, const std::vector<HandIn>& hand_ins, Gradebook& book) {
  for (const HandIn& hand_in : hand_ins) {
    const auto has_that_name = [&](const AssignedProblem& problem) {
      return contains(problem.names, hand_in.student.id);
    };
    if ((book.layout == "folders" || book.layout == "files") &&
        std::ranges::any_of(assignment.problems, has_that_name)) {
      throw InputError(
          fmt::format("'{}' looks like a problem, not a student; name the layout, as in --from "
                      "'{{problem}}/{{student}}.*' or --from folders",
                      hand_in.student.id));
    }
  }
  if (hand_ins.size() == 1 && !hand_ins[0].attempts.empty() && hand_ins[0].attempts[0].files.size() > 1) {
    book.notes.push_back({Note::Level::blocking,
                          fmt::format("read as {}, all the files are one student's", book.layout),
                          "if that is wrong, name the layout or a pattern with --from"});
  }
}

}  // namespace grader
