

#include "judge/reading_choice.h"

#include <algorithm>
#include <span>

#include "core/error.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr std::size_t kMaxProgramsTried = 12;

/// The first reading that passes the samples, or else the one that gets furthest.
ReadingChoice try_program(std::span<const Reading> readings, const JudgeReading& judge) {
  const auto progress = [](const Grade& grade) {
    return std::pair(grade.verdict != Verdict::compile_error, grade.score);
  };
  ReadingChoice best;
  for (const Reading& reading : readings) {
    try {
      ReadingChoice tried{&reading, judge(reading)};
      if (!tried.grade.score || passes_samples(tried.grade)) return tried;
      if (best.reading == nullptr || progress(tried.grade) > progress(best.grade)) best = std::move(tried);
    } catch (const InputError& error) {
      if (best.reading == nullptr && best.obstacle.empty()) best.obstacle = printable(error.what());
    }
  }
  return best;
}

/// The readings of each starting file, likely ones first.
std::vector<std::span<const Reading>> programs_among(const std::vector<Reading>& readings) {
  std::vector<std::span<const Reading>> programs;
  for (auto first = readings.begin(), last = first; first != readings.end(); first = last) {
    while (last != readings.end() && last->start().location == first->start().location) ++last;
    programs.emplace_back(first, last);
  }
  std::stable_partition(programs.begin(), programs.end(),
                        [](std::span<const Reading> program) { return program[0].is_likely; });
  return programs;
}

/// The first, unless another would give a different score.
ReadingChoice first_or_rivals(const std::vector<ReadingChoice>& equals) {
  const ReadingChoice& first = equals.at(0);
  // An unlikely program is a rival only if passing it over would cost the student.
  const auto is_rival = [&](const ReadingChoice& other) {
    return other.reading->is_likely == first.reading->is_likely ? other.grade.score != first.grade.score
                                                                : other.grade.score > first.grade.score;
  };
  if (std::ranges::none_of(equals, is_rival)) return first;
  ReadingChoice unclear;
  for (const ReadingChoice& each : equals) unclear.rivals.push_back(each.reading);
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

ReadingChoice choose_reading(const std::vector<Reading>& readings, const JudgeReading& judge) {
  std::vector<std::span<const Reading>> programs = programs_among(readings);
  if (programs.size() > kMaxProgramsTried && programs[kMaxProgramsTried][0].is_likely) {
    ReadingChoice unclear;
    for (const std::span<const Reading> program : programs) unclear.rivals.push_back(program.data());
    return unclear;
  }
  programs.resize(std::min(programs.size(), kMaxProgramsTried));

  std::vector<ReadingChoice> passing;
  std::vector<ReadingChoice> failing;
  for (const std::span<const Reading> program : programs) {
    const bool is_among_likeliest = program[0].is_likely == programs[0][0].is_likely;
    if (!is_among_likeliest && !passing.empty() && passing[0].grade.verdict == Verdict::accepted) break;
    ReadingChoice tried = try_program(program, judge);
    if (tried.reading != nullptr && !tried.grade.score) return tried;
    if (passes_samples(tried.grade)) {
      passing.push_back(std::move(tried));
    } else if (is_among_likeliest) {
      failing.push_back(std::move(tried));
    }
  }
  if (!passing.empty()) return first_or_rivals(passing);
  const auto unusable = std::ranges::find(failing, nullptr, &ReadingChoice::reading);
  return unusable == failing.end() ? first_or_rivals(failing) : *unusable;
}

std::string starts_of(const std::vector<const Reading*>& readings) {
  Strings names;
  for (const Reading* reading : readings) {
    if (names.size() < 6) names.push_back(reading->start().name);
  }
  return join(names, ", ") + (readings.size() > names.size() ? ", ..." : "");
}

}  // namespace grader
