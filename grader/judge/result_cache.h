#pragma once

#include <map>
#include <mutex>

#include "core/grade.h"
#include "judge/runner.h"

namespace grader {

/// What is known about one build from earlier judging: one file in the state folder. Thread-safe.
class ResultCache {
 public:
  struct Compilation {
    bool succeeded = false;
    std::string log;
  };

  /// Keeps a reference to `problem`. Without `reads` it finds nothing, and only learns. A damaged file counts
  /// as empty.
  ResultCache(Runner& runner, const Problem& problem, const Submission& submission, bool reads);

  std::optional<Compilation> compilation() const;
  void remember(Compilation compilation);
  std::optional<TestResult> find(const TestCase& test) const;
  void remember(const TestCase& test, const TestResult& result);
  /// Writes the file if anything was learnt.
  void save() const;

 private:
  /// Of all that a test's result depends on besides the build.
  std::string key_of(const TestCase& test) const;

  const StateFolder& state_;
  const Problem& problem_;
  bool reads_;
  fs::path file_;
  /// The part of a key that all tests share.
  std::string conditions_;
  /// By group. Empty unless a program checks, since only programs give scores.
  std::vector<double> worths_;

  mutable std::mutex mutex_;
  std::optional<Compilation> compilation_;
  std::map<std::string, TestResult> tests_;
  bool changed_ = false;
};

}  // namespace grader
