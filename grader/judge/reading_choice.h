#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/grade.h"
#include "plugin/reading.h"

namespace grader {

/// What came of trying the ways to read a student's files.
struct ReadingChoice {
  /// The one to grade; null if there are rivals or an obstacle.
  const Reading* reading = nullptr;
  Grade grade;
  /// Programs that do equally well on the samples, and earn different scores.
  std::vector<const Reading*> rivals;
  /// Why the files are not a usable program.
  std::string obstacle;
};

/// Judges one reading. Throws InputError if it is not a usable program.
using JudgeReading = std::function<Grade(const Reading&)>;

/// Finds the program that the student meant, by the samples. It never picks among rivals by their hidden
/// results: that would reward handing in several. `readings` is not empty, and those of one starting file
/// follow each other.
ReadingChoice choose_reading(const std::vector<Reading>& readings, const JudgeReading& judge);

/// The visible tests or, where there is none, the first.
bool passes_samples(const Grade& grade);

/// "a.c, b.c"
std::string starts_of(const std::vector<const Reading*>& readings);

}  // namespace grader
