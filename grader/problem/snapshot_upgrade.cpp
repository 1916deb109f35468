#include "problem/snapshot_upgrade.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace grader {
namespace {

using Document = nlohmann::json;

Document take_key(Document& object, const char* key) {
  Document value = std::move(object.at(key));
  object.erase(key);
  return value;
}

void upgrade_from_1(Document& snapshot) {
  for (const char* key : {"time_ms", "memory_bytes", "output_bytes", "allowances"})
    snapshot["limits"][key] = take_key(snapshot, key);
  snapshot.update(Document::parse(R"({
    "languages": [], "max_source_bytes": null, "included": {},
    "checking": {"checkers": [], "interactor": null, "arguments": [], "out_of": null, "passes": 1,
                 "has_staff_messages": false,
                 "limits": {"time_ms": 10000, "memory_bytes": 2147483648, "output_bytes": 67108864, "allowances": true}},
    "search": {"reference": null, "validators": [], "input_format": "", "generator": null,
               "generator_arguments": [], "explain": true}})"));
  snapshot["checking"]["plugin"] = take_key(snapshot, "checker");
  if (snapshot.contains("checker_program")) {
    const Document old = take_key(snapshot, "checker_program");
    Document source{{"language", old.at("language")}};
    for (const auto& [name, hash] : old.at("files").items())
      source["files"].push_back({{"name", name}, {"hash", hash}, {"is_data", false}});
    snapshot["checking"]["checkers"].push_back(
        {{"source", source}, {"kattis", old.at("convention") == "kattis"}});
  }
  for (Document& group : snapshot.at("groups")) {
    group["scoring"] = take_key(group, "per_test").get<bool>() ? 1 : 0;
    group.update(Document::parse(R"({"parent": null, "test_points": null, "failed_test_points": 0,
      "partial_scores": 0, "stops_at_failure": false, "passes": 0, "needs": []})"));
  }
  for (Document& test : snapshot.at("tests"))
    test.update(Document::parse(R"({"arguments": [], "checker_arguments": [], "files": {}})"));
}

void upgrade_sources_from_2(Document& files) {
  for (Document& file : files) file["text"] = take_key(file, "hash");
}

void upgrade_judging_program_from_2(Document& program) {
  upgrade_sources_from_2(program.at("source").at("files"));
  program["convention"] = take_key(program, "kattis").get<bool>() ? 1 : 0;
}

void upgrade_from_2(Document& snapshot) {
  Document& checking = snapshot.at("checking");
  for (Document* limits : {&snapshot.at("limits"), &checking.at("limits")})
    limits->update({{"time", take_key(*limits, "time_ms")}, {"counts_errors", false}});
  for (Document& checker : checking.at("checkers")) upgrade_judging_program_from_2(checker);

  snapshot.update(Document::parse(R"({"task": {"type": "standard", "programs": {}, "settings": {}},
    "build": {"required": [], "flags": {}, "harness": {"name": "", "languages": [], "bindings": {}, "suite": [],
      "expected_files": [], "mismatch": {}, "public_names": []}}, "checks": []})"));
  if (Document interactor = take_key(checking, "interactor"); !interactor.is_null()) {
    upgrade_judging_program_from_2(interactor);
    snapshot["task"]["type"] = "interactive";
    snapshot["task"]["programs"]["interactor"] = interactor;
  }
  for (Document& files : snapshot["build"]["provided"] = take_key(snapshot, "included"))
    upgrade_sources_from_2(files);
  const auto add_gate = [&](const char* type, const char* setting, const Document& values) {
    snapshot["checks"].push_back(
        {{"type", type}, {"points", nullptr}, {"settings", Document::object({{setting, values}})}});
  };
  if (const Document ids = take_key(snapshot, "languages"); !ids.empty()) add_gate("languages", "allow", ids);
  if (const Document bytes = take_key(snapshot, "max_source_bytes"); !bytes.is_null())
    add_gate("source-size", "max_bytes", Document::array({bytes.dump()}));

  Document& search = snapshot.at("search");
  search["accepted"] = Document::array();
  for (const char* key : {"reference", "generator"}) {
    if (!search.at(key).is_null()) upgrade_sources_from_2(search[key].at("files"));
  }
  for (Document& validator : search.at("validators"))
    upgrade_sources_from_2(validator.at("source").at("files"));
  const auto wrap_hash = [](Document& blob) { blob = Document::object({{"hash", blob}}); };
  for (Document& test : snapshot.at("tests")) {
    wrap_hash(test.at("input"));
    wrap_hash(test.at("answer"));
    test["writes"] = Document::object();
    for (Document& blob : test.at("files")) wrap_hash(blob);
  }
}

void upgrade_from_3(Document& snapshot) {
  for (const char* key : {"aggregator", "cost_range", "time_multiple"}) snapshot[key] = nullptr;
  snapshot["build"]["prelude"] = "";
  for (Document& group : snapshot.at("groups")) group["aggregator_arguments"] = nullptr;
  for (Document* programs : {&snapshot["checking"]["checkers"], &snapshot["task"]["programs"]}) {
    for (Document& program : *programs)
      program.update({{"flags", Document::array()}, {"arguments", nullptr}});
  }
}

/// A suite that was read as it ran was among each test's files, and a visible test had only some of them.
void upgrade_suite_from_4(Document& snapshot, const Document& harness) {
  Document& task = snapshot.at("task");
  const Document files = take_key(task.at("programs"), "suite").at("source").at("files");
  task["files"]["suite"] = files;
  task["settings"]["framework"] = Document::array({harness.at("name")});
  for (const Document& name : harness.at("expected_files"))
    task["hand_in"]["layout"][name.get<std::string>()] = nullptr;
  for (Document& test : snapshot.at("tests")) {
    if (test.at("visible").get<bool>() && !test.at("files").empty() && !task["files"].contains("visible")) {
      for (const Document& file : files) {
        if (test["files"].contains(file.at("name").get<std::string>()))
          task["files"]["visible"].push_back(file);
      }
    }
    test["files"] = Document::object();
  }
}

/// The build's harness became the task type's own business.
void upgrade_from_4(Document& snapshot, const ReadByHash& read_text) {
  const Document harness = take_key(snapshot.at("build"), "harness");
  Document& task = snapshot.at("task");
  const std::string name = harness.at("name");
  task["files"] = Document::object();
  task["hand_in"] = {{"languages", harness.at("languages")},
                     {"part_languages", harness.at("languages")},
                     {"files", Document::array()},
                     {"takes_all_files", name == "make"},
                     {"layout", Document::object()}};
  snapshot["build"]["make_target"] =
      name == "make" ? read_text(harness.at("bindings").front().at(0).at("text")) : "";
  if (!harness.at("public_names").empty()) task["settings"]["public_names"] = harness["public_names"];
  if (name == "answers") task["type"] = "output-only";
  if (task.at("type") == "suite") upgrade_suite_from_4(snapshot, harness);
  if (task.at("type") != "calls") return;
  task["files"] = harness.at("bindings");
  for (const auto& [language, text] : harness.at("misfit").items())
    task["settings"]["mismatch " + language] = Document::array({text});
}

}  // namespace

nlohmann::json upgrade_snapshot(nlohmann::json snapshot, const ReadByHash& read_text) {
  const int format = snapshot.at("format");
  if (format > kSnapshotFormat)
    throw std::runtime_error("the problem was published by a newer grader; upgrade this worker");
  if (format <= 1) upgrade_from_1(snapshot);
  if (format <= 2) upgrade_from_2(snapshot);
  if (format <= 3) upgrade_from_3(snapshot);
  if (format <= 4) upgrade_from_4(snapshot, read_text);
  if (format <= 5) snapshot["environment"] = Document::array();
  return snapshot;
}

}  // namespace grader
