#include "io/json.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/hash.h"

namespace grader {
namespace {

Verdict verdict_in(const Json& json) {
  return verdict_from_code(json.at("verdict").get<std::string>()).value();
}

constexpr std::array kDisclosures{"visible", "after_due_date", "after_published", "hidden"};

Json report_json(const AutograderReport& report) {
  Json json{{"printouts", Json::array()}, {"leaderboard", Json::array()}};
  for (const Printout& printout : report.printouts)
    json["printouts"].push_back(
        {{"title", printout.title}, {"text", printout.text}, {"visibility", name_of(printout.disclosure)}});
  for (const LeaderboardValue& value : report.leaderboard)
    json["leaderboard"].push_back({{"name", value.name},
                                   {"value", value.number ? Json(*value.number) : Json(value.text)},
                                   {"order", value.lowest_wins ? "asc" : "desc"}});
  if (!report.extra_data.empty()) json["extra_data"] = report.extra_data;
  return json;
}

AutograderReport report_in(const Json& json) {
  AutograderReport report{.extra_data = text_at(json, "extra_data")};
  for (const Json& printout : json.at("printouts"))
    report.printouts.push_back(
        {printout.at("title"), printout.at("text"), disclosure_named(text_at(printout, "visibility"))});
  for (const Json& value : json.at("leaderboard"))
    report.leaderboard.push_back({value.at("name"), text_at(value, "value"), number_at(value, "value"),
                                  text_at(value, "order") == "asc"});
  return report;
}

/// Throws for a document that is nested too deeply, or has an object with too many keys. Parsing it finds any
/// other mistake.
class ShapeCheck : public nlohmann::detail::json_sax_acceptor<Json> {
 public:
  explicit ShapeCheck(std::size_t max_keys) : max_keys_(max_keys) {}

  bool start_object(std::size_t /*size*/) { return enter(); }
  bool start_array(std::size_t /*size*/) { return enter(); }
  bool end_object() { return leave(); }
  bool end_array() { return leave(); }
  bool key(std::string& /*name*/) {
    if (++keys_.back() > max_keys_) throw std::invalid_argument("an object has too many keys");
    return true;
  }

 private:
  bool enter() {
    if (keys_.size() > kMaxJsonDepth) throw std::invalid_argument("nested too deeply");
    keys_.push_back(0);
    return true;
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::size_t max_keys_;
  /// How many each open object or array has had.
  std::vector<std::size_t> keys_;
};

}  // namespace

std::string json_text(const Json& document, bool compact) {
  return document.dump(compact ? -1 : 2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view text, std::size_t max_keys) {
  // An ordered object finds a key by looking at all the others, and a parser with a callback does the like
  // for arrays. So the shape is checked first, in a pass that builds nothing.
  ShapeCheck check(max_keys);
  Json::sax_parse(text, &check);
  return Json::parse(text);
}

const Json& member_at(const Json& json, const std::string& key) {
  static const Json kNull;
  return json.contains(key) ? json[key] : kNull;
}

std::string text_at(const Json& json, const std::string& key) {
  const Json& member = member_at(json, key);
  return member.is_string() ? member.get<std::string>() : "";
}

std::optional<double> number_at(const Json& json, const std::string& key) {
  const Json& member = member_at(json, key);
  return member.is_number() ? std::optional(member.get<double>()) : std::nullopt;
}

const char* name_of(Disclosure disclosure) {
  return kDisclosures.at(static_cast<std::size_t>(disclosure));
}

Disclosure disclosure_named(const std::string& name) {
  const auto* const found = std::find(kDisclosures.begin(), kDisclosures.end(), name);
  return found == kDisclosures.end() ? Disclosure::never
                                     : static_cast<Disclosure>(found - kDisclosures.begin());
}

Json files_json(const std::vector<SourceFile>& files) {
  Json json = Json::array();
  for (const SourceFile& file : files)
    json.push_back({{"name", file.name}, {"base64", to_base64(file.text)}});
  return json;
}

std::vector<SourceFile> files_from_json(const Json& json) {
  std::vector<SourceFile> files;
  for (const Json& file : json)
    files.push_back({file.at("name"), from_base64(text_at(file, "base64")).value()});
  return files;
}

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json json_number(std::optional<double> number) {
  if (!number) return nullptr;
  const double rounded = std::round(*number * 1e6) / 1e6;
  return rounded == std::floor(rounded) ? Json(std::llround(rounded)) : Json(rounded);
}

Json limits_json(const Limits& limits, std::optional<double> time_multiple) {
  Json json{{"time_ms", limits.time.count()},
            {"memory_kib", limits.memory_bytes / kKiB},
            {"output_bytes", limits.output_bytes},
            {"allowances", limits.allowances}};
  if (time_multiple) json["time_multiple"] = json_number(*time_multiple);
  return json;
}

void to_json(Json& json, const TestResult& test) {
  json = Json::object();
  json["name"] = test.name;
  json["group"] = test.group;
  json["verdict"] = code_of(test.verdict);
  json["time_ms"] = test.has_usage ? Json(test.time_ms) : Json();
  json["wall_ms"] = test.has_usage ? Json(test.wall_ms) : Json();
  json["memory_kib"] = test.has_usage ? Json(test.memory_kib) : Json();
  json["message"] = test.message;
  json["stderr"] = test.errors;
  json["visible"] = test.visible;
  if (test.share) json["share"] = *test.share;
  if (test.score) json["score"] = json_number(test.score);
  if (test.max_score) json["max_score"] = json_number(test.max_score);
  if (test.disclosure != Disclosure::at_once) json["visibility"] = name_of(test.disclosure);
  if (test.student_message) json["student_message"] = *test.student_message;
}

void from_json(const Json& json, TestResult& test) {
  test = {.name = json.at("name"),
          .group = json.at("group"),
          .visible = json.at("visible"),
          .verdict = verdict_in(json),
          .message = json.at("message"),
          .errors = json.at("stderr"),
          .has_usage = !json.at("time_ms").is_null(),
          .score = number_at(json, "score"),
          .max_score = number_at(json, "max_score"),
          .disclosure = disclosure_named(json.value("visibility", "visible"))};
  if (test.has_usage) {
    test.time_ms = json["time_ms"];
    test.wall_ms = json.at("wall_ms");
    test.memory_kib = json.at("memory_kib");
  }
  if (json.contains("share")) test.share = json.at("share").get<double>();
  if (json.contains("student_message")) test.student_message = json.at("student_message").get<std::string>();
}

void to_json(Json& json, const CheckResult& check) {
  json = {{"name", check.name},
          {"passed", check.passed},
          {"score", json_number(check.score)},
          {"max_score", json_number(check.max_score)},
          {"message", check.message}};
}

void from_json(const Json& json, CheckResult& check) {
  check = {json.at("name"), json.at("passed"), json.at("score"), json.at("max_score"), json.at("message")};
}

void to_json(Json& json, const Counterexample& example) {
  const auto if_found = [&](std::string_view text) { return example.found ? Json(text) : Json(); };
  json = {{"found", example.found},
          {"input", if_found(example.input)},
          {"expected", if_found(example.expected)},
          {"actual", if_found(example.actual)},
          {"verdict", if_found(code_of(example.verdict))},
          {"message", example.message}};
  if (example.inferred) json["inferred"] = true;
  if (!example.diff.empty()) json["diff"] = example.diff;
  if (!example.dialogue.empty()) json["dialogue"] = example.dialogue;
  if (!example.expected_dialogue.empty()) json["expected_dialogue"] = example.expected_dialogue;
}

void from_json(const Json& json, Counterexample& example) {
  example = {.message = json.at("message")};
  if (json.at("found").get<bool>()) {
    example = {true,
               json.at("input"),
               json.at("expected"),
               json.at("actual"),
               verdict_in(json),
               json.at("message"),
               json.value("inferred", false),
               json.value("diff", ""),
               json.value("dialogue", ""),
               json.value("expected_dialogue", "")};
  }
}

void to_json(Json& json, const Diagnosis& diagnosis) {
  const bool has_place = !diagnosis.file.empty();
  json = {{"kind", diagnosis.kind},
          {"message", diagnosis.message},
          {"file", has_place ? Json(diagnosis.file) : Json()},
          {"line", has_place ? Json(diagnosis.line) : Json()}};
}

void from_json(const Json& json, Diagnosis& diagnosis) {
  diagnosis = {json.at("kind"), json.at("message")};
  if (json.at("file").is_null()) return;
  diagnosis.file = json.at("file");
  diagnosis.line = json.at("line");
}

void to_json(Json& json, const Grade& grade) {
  json = {{"problem", grade.problem},
          {"problem_version", grade.problem_version},
          {"language", grade.language},
          {"verdict", code_of(grade.verdict)},
          {"score", json_number(grade.score)},
          {"max_score", json_number(grade.max_score)},
          {"time_ms", grade.time_ms},
          {"memory_kib", grade.memory_kib},
          {"time_limit_ms", grade.time_limit_ms},
          {"memory_limit_kib", grade.memory_limit_kib},
          {"compile_log", grade.compile_log},
          {"message", grade.message},
          {"groups", Json::array()}};
  for (const GroupResult& group : grade.groups) {
    json["groups"].push_back({{"name", group.name},
                              {"score", grade.score ? json_number(group.score) : Json()},
                              {"max_score", json_number(group.max_score)}});
  }
  json["tests"] = grade.tests;
  if (grade.cost) json["cost"] = json_number(grade.cost);
  if (grade.report) json["report"] = report_json(*grade.report);
  if (!grade.checks.empty()) json["checks"] = grade.checks;
  if (grade.counterexample) json["counterexample"] = *grade.counterexample;
  if (grade.diagnosis) json["diagnosis"] = *grade.diagnosis;
}

void from_json(const Json& json, Grade& grade) {
  grade = {.problem = json.at("problem"),
           .problem_version = json.at("problem_version"),
           .language = json.at("language"),
           .verdict = verdict_in(json),
           .max_score = json.at("max_score"),
           .time_ms = json.at("time_ms"),
           .memory_kib = json.at("memory_kib"),
           .time_limit_ms = json.at("time_limit_ms"),
           .memory_limit_kib = json.at("memory_limit_kib"),
           .compile_log = json.at("compile_log"),
           .message = json.at("message"),
           .tests = json.at("tests")};
  if (json.contains("cost")) grade.cost = json.at("cost").get<double>();
  if (json.contains("report")) grade.report = report_in(json.at("report"));
  if (json.contains("checks")) json.at("checks").get_to(grade.checks);
  if (json.contains("counterexample")) grade.counterexample = json.at("counterexample").get<Counterexample>();
  if (json.contains("diagnosis")) grade.diagnosis = json.at("diagnosis").get<Diagnosis>();
  if (!json.at("score").is_null()) grade.score = json.at("score").get<double>();
  for (const Json& group : json.at("groups")) {
    grade.groups.push_back(
        {group.at("name"), grade.score ? group.at("score").get<double>() : 0, group.at("max_score")});
  }
}

std::string as_words(const Json& values) {
  Strings words;
  for (const Json& word : values) words.push_back(word.is_string() ? word.get<std::string>() : word.dump());
  return join(words, " ");
}

}  // namespace grader
