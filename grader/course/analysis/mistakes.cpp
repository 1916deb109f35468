#include "course/analysis/mistakes.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "io/parallel.h"

namespace grader {
namespace {

/// So that the work grows with the class, and not with its square.
constexpr std::size_t kMaxExamples = 40;

struct Failing {
  std::size_t student = 0;
  const Counterexample* example = nullptr;
  std::string signature;
};

/// The most frequent, and among those the shortest.
std::vector<Counterexample> choose_examples(const std::vector<Failing>& failing) {
  std::map<std::string, int> counts;
  std::vector<Counterexample> examples;
  for (const Failing& each : failing) {
    if (++counts[each.example->input] == 1) examples.push_back(*each.example);
  }
  std::ranges::stable_sort(examples, std::greater(),
                           [&](const Counterexample& example) { return counts[example.input]; });
  examples.resize(std::min(examples.size(), kMaxExamples));
  return examples;
}

}  // namespace

std::vector<CommonMistake> group_mistakes(const Gradebook& book, std::size_t problem,
                                          const TryExamples& try_examples, int threads) {
  std::vector<Failing> failing;
  for (std::size_t i = 0; i < book.students.size(); ++i) {
    const std::optional<Grade>& grade = book.students[i].parts[problem].grade;
    if (grade && grade->counterexample && grade->counterexample->found)
      failing.push_back({i, &*grade->counterexample});
  }
  std::ranges::stable_sort(failing, {}, [](const Failing& each) { return each.example->input.size(); });
  const std::vector<Counterexample> examples = choose_examples(failing);
  for_each_index(failing.size(), threads, [&](std::size_t i) {
    Failing& each = failing[i];
    std::vector<Verdict> verdicts;
    if (try_examples && failing.size() > 1 && each.example->verdict != Verdict::time_limit)
      verdicts = try_examples(each.student, examples);
    for (const Verdict verdict : verdicts) each.signature.append(code_of(verdict)).append(",");
    if (std::ranges::none_of(verdicts, is_failure))
      each.signature = std::string(code_of(each.example->verdict)) + " " + each.example->input;
  });

  // All in a group must fail its example. So it is one that all have run, where there is such.
  std::ranges::stable_sort(failing, {}, [&](const Failing& each) {
    return std::ranges::count(examples, each.example->input, &Counterexample::input) == 0;
  });
  std::vector<CommonMistake> mistakes;
  std::map<std::string, std::size_t> index_of;
  for (const Failing& each : failing) {
    const bool was_run = std::ranges::count(examples, each.example->input, &Counterexample::input) > 0;
    const std::string key =
        was_run || index_of.contains(each.signature) ? each.signature : each.signature + each.example->input;
    const auto [at, is_new] = index_of.emplace(key, mistakes.size());
    if (is_new) mistakes.push_back({problem, *each.example});
    mistakes[at->second].students.push_back(each.student);
  }
  std::ranges::stable_sort(mistakes, std::greater(),
                           [](const CommonMistake& mistake) { return mistake.students.size(); });
  return mistakes;
}

}  // namespace grader
