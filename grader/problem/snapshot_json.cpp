#include "problem/snapshot_json.h"

#include <cmath>
#include <limits>

#include "io/files.h"
#include "io/hash.h"

namespace grader {
namespace {

constexpr int kFormat = 2;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <typename T>
void take(const Json& json, const char* key, std::optional<T>& value) {
  if (!json.at(key).is_null()) value = json.at(key).get<T>();
}

class Writer {
 public:
  explicit Writer(const SnapshotFiles& files) : files_(files) {}

  Json write(const Problem& problem) const {
    Json included = Json::object();
    for (const auto& [language, files] : problem.sources.included) included[language] = list(files);
    return {{"format", kFormat},
            {"id", problem.id},
            {"title", problem.title},
            {"limits", write(problem.limits)},
            {"checking", write(problem.checking)},
            {"languages", problem.sources.languages},
            {"max_source_bytes", or_null(problem.sources.max_bytes)},
            {"included", included},
            {"search", write(problem.search)},
            {"groups", list(problem.groups)},
            {"tests", list(problem.tests)}};
  }

  Json write(const Checking& checking) const {
    return {{"plugin", checking.plugin},
            {"checkers", list(checking.checkers)},
            {"interactor", write(checking.interactor)},
            {"arguments", checking.arguments},
            {"out_of", or_null(checking.out_of)},
            {"passes", checking.passes},
            {"has_staff_messages", checking.has_staff_messages},
            {"limits", write(checking.limits)}};
  }

 private:
  template <typename T>
  Json list(const std::vector<T>& items) const {
    Json json = Json::array();
    for (const T& item : items) json.push_back(write(item));
    return json;
  }

  template <typename T>
  Json write(const std::optional<T>& item) const {
    return item ? write(*item) : Json();
  }

  static Json write(const Limits& limits) {
    return {{"time_ms", limits.time.count()},
            {"memory_bytes", limits.memory_bytes},
            {"output_bytes", limits.output_bytes},
            {"allowances", limits.allowances}};
  }

  Json write(const Blob& blob) const {
    if (files_.on_blob) files_.on_blob(blob);
    return blob.hash;
  }

  Json write(const SourceFile& file) const {
    if (files_.on_source) files_.on_source(file.text);
    return {{"name", file.name}, {"hash", hash_of(file.text)}, {"is_data", file.is_data}};
  }

  Json write(const Submission& program) const {
    return {{"language", program.language}, {"files", list(program.files)}};
  }

  Json write(const JudgingProgram& program) const {
    return {{"source", write(program.source)}, {"kattis", program.convention == Convention::kattis}};
  }

  Json write(const Validator& validator) const {
    return {{"name", validator.name},
            {"source", write(validator.source)},
            {"only_42", validator.only_42},
            {"arguments", validator.arguments}};
  }

  Json write(const SearchKit& kit) const {
    return {{"reference", write(kit.reference)},
            {"validators", list(kit.validators)},
            {"input_format", kit.input_format},
            {"generator", write(kit.generator)},
            {"generator_arguments", kit.generator_arguments},
            {"explain", kit.explain}};
  }

  static Json write(const Group& group) {
    return {{"name", group.name},
            {"points", std::isinf(group.points) ? Json() : Json(group.points)},
            {"scoring", group.scoring},
            {"parent", or_null(group.parent)},
            {"test_points", or_null(group.test_points)},
            {"failed_test_points", group.failed_test_points},
            {"partial_scores", group.partial_scores},
            {"stops_at_failure", group.stops_at_failure},
            {"passes", group.passes},
            {"needs", group.needs}};
  }

  Json write(const TestCase& test) const {
    Json files = Json::object();
    for (const auto& [name, blob] : test.files) files[name] = write(blob);
    return {{"name", test.name},
            {"group", test.group},
            {"visible", test.visible},
            {"input", write(test.input)},
            {"answer", write(test.answer)},
            {"arguments", test.arguments},
            {"checker_arguments", test.checker_arguments},
            {"files", files}};
  }

  const SnapshotFiles& files_;
};

class Reader {
 public:
  explicit Reader(const std::function<Blob(const std::string&)>& fetch) : fetch_(fetch) {}

  Problem read(const Json& json) const {
    Problem problem{.id = json.at("id"), .title = json.at("title")};
    for (const Json& each : json.at("tests")) problem.tests.push_back(test(each));
    if (json.at("format") == 1) {
      read_first_format(json, problem);
      return problem;
    }
    problem.limits = limits(json.at("limits"));
    problem.checking = checking(json.at("checking"));
    problem.sources.languages = json.at("languages").get<Strings>();
    take(json, "max_source_bytes", problem.sources.max_bytes);
    for (const auto& [language, each] : json.at("included").items())
      problem.sources.included[language] = files(each);
    problem.search = kit(json.at("search"));
    for (const Json& each : json.at("groups")) problem.groups.push_back(group(each));
    return problem;
  }

 private:
  void read_first_format(const Json& json, Problem& problem) const {
    problem.limits = limits(json);
    problem.checking.plugin = json.at("checker");
    if (json.contains("checker_program")) {
      const Json& old = json.at("checker_program");
      JudgingProgram checker{{old.at("language")},
                             old.at("convention") == "kattis" ? Convention::kattis : Convention::testlib};
      for (const auto& [name, hash] : old.at("files").items())
        checker.source.files.push_back({name, read_own_file(fetch_(hash).path)});
      problem.checking.checkers.push_back(std::move(checker));
    }
    for (const Json& each : json.at("groups")) {
      problem.groups.push_back(
          {each.at("name"), each.at("points"),
           each.at("per_test").get<bool>() ? Scoring::per_test : Scoring::all_or_nothing});
    }
  }

  static Limits limits(const Json& json) {
    return {Milliseconds(json.at("time_ms").get<std::int64_t>()), json.at("memory_bytes"),
            json.at("output_bytes"), json.at("allowances")};
  }

  std::vector<SourceFile> files(const Json& json) const {
    std::vector<SourceFile> result;
    for (const Json& file : json)
      result.push_back({file.at("name"), read_own_file(fetch_(file.at("hash")).path), file.at("is_data")});
    return result;
  }

  std::optional<Submission> program(const Json& json) const {
    return json.is_null() ? std::nullopt
                          : std::optional(Submission{json.at("language"), files(json.at("files"))});
  }

  JudgingProgram judging_program(const Json& json) const {
    return {program(json.at("source")).value(),
            json.at("kattis").get<bool>() ? Convention::kattis : Convention::testlib};
  }

  Checking checking(const Json& json) const {
    Checking result{.plugin = json.at("plugin"),
                    .arguments = json.at("arguments"),
                    .passes = json.at("passes"),
                    .limits = limits(json.at("limits")),
                    .has_staff_messages = json.at("has_staff_messages")};
    for (const Json& each : json.at("checkers")) result.checkers.push_back(judging_program(each));
    if (!json.at("interactor").is_null()) result.interactor = judging_program(json.at("interactor"));
    take(json, "out_of", result.out_of);
    return result;
  }

  SearchKit kit(const Json& json) const {
    SearchKit result{program(json.at("reference")),  {},
                     json.at("input_format"),        program(json.at("generator")),
                     json.at("generator_arguments"), json.at("explain")};
    for (const Json& each : json.at("validators")) {
      result.validators.push_back(
          {each.at("name"), program(each.at("source")).value(), each.at("only_42"), each.at("arguments")});
    }
    return result;
  }

  static Group group(const Json& json) {
    Group result{.name = json.at("name"),
                 .points = json.at("points").is_null() ? std::numeric_limits<double>::infinity()
                                                       : json.at("points").get<double>(),
                 .scoring = json.at("scoring"),
                 .failed_test_points = json.at("failed_test_points"),
                 .partial_scores = json.at("partial_scores"),
                 .stops_at_failure = json.at("stops_at_failure"),
                 .passes = json.at("passes"),
                 .needs = json.at("needs")};
    take(json, "parent", result.parent);
    take(json, "test_points", result.test_points);
    return result;
  }

  TestCase test(const Json& json) const {
    TestCase result{json.at("name"),
                    json.at("group"),
                    json.at("visible"),
                    fetch_(json.at("input")),
                    fetch_(json.at("answer")),
                    json.value("arguments", Strings()),
                    json.value("checker_arguments", Strings())};
    for (const Json files = json.value("files", Json::object()); const auto& [name, hash] : files.items())
      result.files[name] = fetch_(hash);
    return result;
  }

  const std::function<Blob(const std::string&)>& fetch_;
};

}  // namespace

Json snapshot_json(const Problem& problem, const SnapshotFiles& files) {
  return Writer(files).write(problem);
}

Problem snapshot_from_json(const Json& json, const std::function<Blob(const std::string&)>& fetch) {
  if (json.at("format").get<int>() > kFormat)
    throw std::runtime_error("the problem was published by a newer grader; upgrade this worker");
  return Reader(fetch).read(json);
}

std::string version_of(const Problem& problem) {
  Json json = snapshot_json(problem);
  json.erase("title");
  return hash_of(json_text(json, true));
}

std::string version_of(const Checking& checking) {
  return hash_of(json_text(Writer({}).write(checking), true));
}

}  // namespace grader
