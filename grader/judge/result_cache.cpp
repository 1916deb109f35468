#include "judge/result_cache.h"

#include <fmt/core.h>

#include "io/hash.h"
#include "io/json.h"

namespace grader {
ResultCache::ResultCache(const RecordCache& records, const std::string& build_key, bool reads)
    : records_(records), key_(hash_of_parts({"results", build_key})), reads_(reads) {
  const std::optional<std::string> text = reads ? records.find(key_) : std::nullopt;
  if (!text) return;
  const Json json = Json::parse(*text);
  for (const Json& entry : json.at("tests")) tests_[entry.at(0)] = entry.at(1);
  compilation_ = Compilation{json.at("compiled"), json.at("log")};
}

std::optional<ResultCache::Compilation> ResultCache::compilation() const {
  const std::lock_guard lock(mutex_);
  return compilation_;
}

void ResultCache::remember(Compilation compilation) {
  const std::lock_guard lock(mutex_);
  compilation_ = std::move(compilation);
  changed_ = true;
}

std::optional<TestResult> ResultCache::find(const std::string& key) const {
  if (!reads_) return std::nullopt;

  const std::lock_guard lock(mutex_);
  const auto found = tests_.find(key);
  return found == tests_.end() ? std::nullopt : std::optional(found->second);
}

void ResultCache::remember(const std::string& key, const TestResult& result) {
  const std::lock_guard lock(mutex_);
  tests_[key] = result;
  changed_ = true;
}

void ResultCache::save() const {
  const std::lock_guard lock(mutex_);
  if (!changed_ || !compilation_) return;
  Json tests = Json::array();
  for (const auto& [key, result] : tests_) tests.push_back(Json::array({key, result}));
  records_.store(
      key_,
      json_text({{"compiled", compilation_->succeeded}, {"log", compilation_->log}, {"tests", tests}}, true));
}

}  // namespace grader
