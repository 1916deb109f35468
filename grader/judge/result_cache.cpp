#include "judge/result_cache.h"

#include <fmt/core.h>

#include "core/scoring.h"
#include "io/hash.h"
#include "io/json.h"
#include "problem/snapshot_json.h"

namespace grader {
namespace {

/// Raise it when a change to the judge can alter a result, so that cached ones are not used.
constexpr int kRulesVersion = 2;

}  // namespace

ResultCache::ResultCache(Runner& runner, const Problem& problem, const Submission& submission, bool reads)
    : state_(runner.state()),
      problem_(problem),
      reads_(reads),
      file_(state_.cache() / "results" /
            hash_of_parts({runner.build_key(submission), std::to_string(kRulesVersion)})) {
  const Registry& registry = runner.registry();
  const std::string& plugin = problem.checking.plugin;
  const std::string plugin_version = plugin.empty() ? "" : registry.checkers.at(plugin).version();
  const Limits limits = registry.languages.at(submission.language).limits_for(problem.limits);
  const sandbox::Mode& mode = runner.sandbox().mode();
  conditions_ = fmt::format("{} {} {} {} {} {} {}", limits.time.count(), limits.memory_bytes,
                            limits.output_bytes, name_of(mode.isolation), name_of(mode.accounting),
                            version_of(problem.checking), plugin_version);
  if (plugin.empty() || !plugin_version.empty()) worths_ = test_worths(problem);

  if (!reads || !StateFolder::touch(file_)) return;
  try {
    const Json json = Json::parse(read_own_file(file_));
    for (const Json& entry : json.at("tests")) tests_[entry.at(0)] = entry.at(1);
    compilation_ = Compilation{json.at("compiled"), json.at("log")};
  } catch (const std::exception&) {
    tests_.clear();
  }
}

std::string ResultCache::key_of(const TestCase& test) const {
  Strings parts{test.input.hash, test.answer.hash, conditions_, hash_of_parts(test.arguments),
                hash_of_parts(test.checker_arguments)};
  for (const auto& [name, blob] : test.files) parts.insert(parts.end(), {name, blob.hash});
  if (!worths_.empty())
    parts.push_back(fmt::format("{} {}", worths_[test.group],
                                static_cast<int>(problem_.groups[test.group].partial_scores)));
  return hash_of_parts(parts);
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

std::optional<TestResult> ResultCache::find(const TestCase& test) const {
  if (!reads_) return std::nullopt;
  const std::string key = key_of(test);
  const std::lock_guard lock(mutex_);
  const auto found = tests_.find(key);
  return found == tests_.end() ? std::nullopt : std::optional(found->second);
}

void ResultCache::remember(const TestCase& test, const TestResult& result) {
  const std::string key = key_of(test);
  const std::lock_guard lock(mutex_);
  tests_[key] = result;
  changed_ = true;
}

void ResultCache::save() const {
  const std::lock_guard lock(mutex_);
  if (!changed_ || !compilation_) return;
  Json tests = Json::array();
  for (const auto& [key, result] : tests_) tests.push_back(Json::array({key, result}));
  state_.publish(
      file_,
      json_text({{"compiled", compilation_->succeeded}, {"log", compilation_->log}, {"tests", tests}}, true));
}

}  // namespace grader
