#include "course/analysis/similar_pairs.h"

#include <fmt/format.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/submission.h"
#include "course/analysis/similarity.h"
#include "plugin/registry.h"

namespace grader {

void add_similar_pairs(Gradebook& book, std::size_t problem, const std::vector<SourceFile>& starter,
                       const Registry& registry,
                       const std::function<std::vector<SourceFile>(std::size_t student)>& sources_of) {
  constexpr std::size_t kMaxPairs = 100;
  SimilarityIndex index(registry);
  index.ignore(starter);
  std::set<std::string> teams;
  for (std::size_t student = 0; student < book.students.size(); ++student) {
    const std::string& team = book.students[student].team;
    if (book.students[student].parts[problem].grade && (team.empty() || teams.insert(team).second))
      index.add(student, sources_of(student));
  }
  std::vector<SimilarPair> pairs = index.closest_pairs(kMaxPairs + 1);
  if (pairs.size() > kMaxPairs) {
    pairs.pop_back();
    book.notes.push_back(
        {.text = fmt::format("{} has more similar pairs than the {} closest, which are listed",
                             book.problems[problem].id, kMaxPairs),
         .advice = "if you handed out code, name it as 'starter' in the assignment"});
  }
  for (SimilarPair& pair : pairs) {
    pair.problem = problem;
    book.similar.push_back(std::move(pair));
  }
}

}  // namespace grader
