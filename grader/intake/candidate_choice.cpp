

#include "intake/candidate_choice.h"

#include <algorithm>
#include <span>

#include "core/error.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr std::size_t kMaxProgramsTried = 12;

/// The first candidate that passes the samples, or else the one that gets furthest.
CandidateChoice try_program(std::span<const Candidate> candidates, const JudgeCandidate& judge) {
  const auto progress = [](const Grade& grade) {
    return std::pair(grade.verdict != Verdict::compile_error, grade.score);
  };
  CandidateChoice best;
  for (const Candidate& candidate : candidates) {
    try {
      CandidateChoice tried{&candidate, judge(candidate)};
      if (!tried.grade.score || passes_samples(tried.grade)) return tried;
      if (best.candidate == nullptr || progress(tried.grade) > progress(best.grade)) best = std::move(tried);
    } catch (const InputError& error) {
      if (best.candidate == nullptr && best.obstacle.empty()) best.obstacle = printable(error.what());
    }
  }
  return best;
}

/// The candidates of each starting file, likely ones first.
std::vector<std::span<const Candidate>> programs_among(const std::vector<Candidate>& candidates) {
  std::vector<std::span<const Candidate>> programs;
  for (auto first = candidates.begin(), last = first; first != candidates.end(); first = last) {
    while (last != candidates.end() && last->start().location == first->start().location) ++last;
    programs.emplace_back(first, last);
  }
  std::stable_partition(programs.begin(), programs.end(),
                        [](std::span<const Candidate> program) { return program[0].is_likely; });
  return programs;
}

/// The first, unless another would give a different score.
CandidateChoice first_or_rivals(const std::vector<CandidateChoice>& equals) {
  const CandidateChoice& first = equals.at(0);
  // An unlikely program is a rival only if passing it over would cost the student.
  const auto is_rival = [&](const CandidateChoice& other) {
    return other.candidate->is_likely == first.candidate->is_likely ? other.grade.score != first.grade.score
                                                                    : other.grade.score > first.grade.score;
  };
  if (std::ranges::none_of(equals, is_rival)) return first;
  CandidateChoice unclear;
  for (const CandidateChoice& each : equals) unclear.rivals.push_back(each.candidate);
  return unclear;
}

}  // namespace

bool passes_samples(const Grade& grade) {
  const bool has_visible = std::ranges::any_of(grade.tests, &TestResult::visible);
  bool has_passed = false;
  for (const TestResult& test : grade.tests) {
    if (has_visible ? !test.visible : &test != grade.tests.data()) continue;
    if (is_failure(test.verdict)) return false;
    has_passed |= test.verdict == Verdict::accepted;
  }
  return has_passed;
}

CandidateChoice choose_candidate(const std::vector<Candidate>& candidates, const JudgeCandidate& judge) {
  std::vector<std::span<const Candidate>> programs = programs_among(candidates);
  if (programs.size() > kMaxProgramsTried && programs[kMaxProgramsTried][0].is_likely) {
    CandidateChoice unclear;
    for (const std::span<const Candidate> program : programs) unclear.rivals.push_back(program.data());
    return unclear;
  }
  programs.resize(std::min(programs.size(), kMaxProgramsTried));

  std::vector<CandidateChoice> passing;
  std::vector<CandidateChoice> failing;
  for (const std::span<const Candidate> program : programs) {
    const bool is_among_likeliest = program[0].is_likely == programs[0][0].is_likely;
    if (!is_among_likeliest && !passing.empty() && passing[0].grade.verdict == Verdict::accepted) break;
    CandidateChoice tried = try_program(program, judge);
    if (tried.candidate != nullptr && !tried.grade.score) return tried;
    if (passes_samples(tried.grade)) {
      passing.push_back(std::move(tried));
    } else if (is_among_likeliest) {
      failing.push_back(std::move(tried));
    }
  }
  if (!passing.empty()) return first_or_rivals(passing);
  const auto unusable = std::ranges::find(failing, nullptr, &CandidateChoice::candidate);
  return unusable == failing.end() ? first_or_rivals(failing) : *unusable;
}

std::string starts_of(const std::vector<const Candidate*>& candidates) {
  Strings names;
  for (const Candidate* candidate : candidates) {
    if (names.size() < 6) names.push_back(candidate->start().name);
  }
  return join(names, ", ") + (candidates.size() > names.size() ? ", ..." : "");
}

}  // namespace grader
