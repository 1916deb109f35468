#pragma once

#include <map>
#include <mutex>

#include "core/grade.h"
#include "judge/state_folder.h"

namespace grader {

/// What is known about one build from earlier judging: one file in the state folder. Thread-safe.
class ResultCache {
 public:
  struct Compilation {
    bool succeeded = false;
    std::string log;
  };

  /// Starts empty unless `load`. A damaged file counts as empty.
  ResultCache(const StateFolder& state, const std::string& build_key, bool load);

  std::optional<Compilation> compilation() const;
  void remember(Compilation compilation);
  /// `key` covers all that the result depends on besides the build.
  std::optional<TestResult> find(const std::string& key) const;
  void remember(const std::string& key, const TestResult& result);
  /// Writes the file if anything was learnt.
  void save() const;

 private:
  const StateFolder& state_;
  fs::path file_;

  mutable std::mutex mutex_;
  std::optional<Compilation> compilation_;
  std::map<std::string, TestResult> tests_;
  bool changed_ = false;
};

}  // namespace grader
