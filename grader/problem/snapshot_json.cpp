#include "problem/snapshot_json.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/submission.h"
#include "io/files.h"
#include "io/hash.h"
#include "problem/snapshot_upgrade.h"

namespace nlohmann {

template <typename T>
struct adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<T>());
  }
};

template <>
struct adl_serializer<grader::Milliseconds> {
  static void to_json(json& out, grader::Milliseconds time) { out = time.count(); }
  static void from_json(const json& in, grader::Milliseconds& time) {
    time = grader::Milliseconds(in.get<std::int64_t>());
  }
};

}  // namespace nlohmann

namespace grader {

// These names are stored. To change one, raise kSnapshotFormat and add a step to upgrade_snapshot.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Limits, time, memory_bytes, output_bytes, allowances, counts_errors)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Blob, hash)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Layer, pieces)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceFile, name, text, is_data)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Submission, language, files)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JudgingProgram, source, convention, flags, arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CostRange, best, worst)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(HandInRules, languages, part_languages, files, takes_all_files, layout)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRules, provided, required, flags, make_target, prelude)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TaskSettings, type, programs, settings, files, hand_in)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Checking, plugin, checkers, arguments, out_of, passes, limits,
                                   has_staff_messages)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CheckSettings, type, points, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Validator, name, source, only_42, arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchSettings, reference, validators, input_format, generator,
                                   generator_arguments, explain, accepted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Group, name, points, scoring, parent, test_points, failed_test_points,
                                   partial_scores, stops_at_failure, passes, needs, aggregator_arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestCase, name, group, visible, input, answer, arguments,
                                   checker_arguments, files, writes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, id, title, limits, build, task, checking, checks, search, groups,
                                   tests, aggregator, cost_range, time_multiple, environment)

namespace {

void for_each_blob(Problem& problem, const std::function<void(Blob&)>& visit) {
  for (Layer& layer : problem.environment) std::ranges::for_each(layer.pieces, visit);
  for (TestCase& test : problem.tests) {
    visit(test.input);
    visit(test.answer);
    for (auto& [name, blob] : test.files) visit(blob);
    for (auto& [name, blob] : test.writes) visit(blob);
  }
}

void for_each_source(Problem& problem, const std::function<void(SourceFile&)>& visit) {
  for (auto& [language, files] : problem.build.provided) std::ranges::for_each(files, visit);
  for (auto& [name, files] : problem.task.files) std::ranges::for_each(files, visit);
  for (auto& [role, program] : problem.task.programs) std::ranges::for_each(program.source.files, visit);
  for (JudgingProgram& checker : problem.checking.checkers)
    std::ranges::for_each(checker.source.files, visit);
  for (Validator& validator : problem.search.validators) std::ranges::for_each(validator.source.files, visit);
  if (problem.aggregator) std::ranges::for_each(problem.aggregator->files, visit);
  if (problem.search.reference) std::ranges::for_each(problem.search.reference->files, visit);
  if (problem.search.generator) std::ranges::for_each(problem.search.generator->files, visit);
}

std::string hash_of_snapshot(Problem problem) {
  problem.title.clear();
  return hash_of(snapshot_text(
      std::move(problem), [](const Blob&) {}, [](const std::string&) {}));
}

}  // namespace

std::string snapshot_text(Problem problem, const std::function<void(const Blob&)>& on_blob,
                          const std::function<void(const std::string&)>& on_source) {
  for_each_blob(problem, on_blob);
  for_each_source(problem, [&](SourceFile& file) {
    on_source(file.text);
    file.text = hash_of(file.text);
  });
  nlohmann::json json = problem;
  json["format"] = kSnapshotFormat;
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Problem snapshot_from_text(const std::string& text, const std::function<Blob(const std::string&)>& fetch) {
  const auto text_of = [&](const std::string& hash) { return read_own_file(fetch(hash).path); };
  nlohmann::json json = upgrade_snapshot(nlohmann::json::parse(text), text_of);
  // JSON has no infinity, so it was written as null.
  for (nlohmann::json& group : json.at("groups")) {
    if (group.at("points").is_null()) group["points"] = std::numeric_limits<double>::infinity();
  }
  Problem problem = json;
  for_each_blob(problem, [&](Blob& blob) { blob = fetch(blob.hash); });
  for_each_source(problem, [&](SourceFile& file) { file.text = text_of(file.text); });
  return problem;
}

std::string version_of(const Problem& problem) {
  return hash_of_snapshot(problem);
}

std::string version_of(const TaskSettings& task, const Checking& checking) {
  return hash_of_snapshot({.task = task, .checking = checking});
}

}  // namespace grader
