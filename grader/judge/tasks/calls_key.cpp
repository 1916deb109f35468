#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/submission.h"
#include "intake/hand_in_rules.h"
#include "io/files.h"
#include "io/yaml.h"
#include "judge/tasks/calls.h"
#include "language/language.h"
#include "plugin/registry.h"
#include "problem/calls/call_script.h"
#include "problem/calls/call_value.h"
#include "problem/calls/interface.h"
#include "problem/calls/interface_source.h"
#include "problem/descriptor.h"
#include "problem/format.h"

namespace grader {

namespace {

constexpr std::size_t kMaxSignatures = 200;

void add_signature(const Yaml& yaml, const std::string& text, Interface& interface) {
  try {
    const Signature signature = parse_signature(text);
    if (interface.find(signature.owner, signature.name) != nullptr)
      throw InputError(signature.name + " is declared twice");
    if (interface.signatures.size() == kMaxSignatures)
      throw InputError(fmt::format("an interface has at most {} signatures", kMaxSignatures));
    interface.signatures.push_back(signature);
  } catch (const InputError& error) {
    yaml.fail(error.what());
  }
}

/// Without quotes, YAML cuts a signature up at its colons and commas.
std::string signature_text(const Yaml& yaml) {
  if (yaml.is_mapping() || yaml.is_list())
    yaml.fail("put the signature in quotes, as in \"f(x: int) -> int\"");
  return yaml.text();
}

void require_known_type(const Yaml& yaml, const CallType& type, const Strings& known) {
  if (!type.name.empty() && type.name != "optional" && !contains(known, type.name))
    yaml.fail(fmt::format("unknown type '{}'; {}", type.name, suggest(type.name, known)));
  for (const CallType& part : type.parts) require_known_type(yaml, part, known);
}

void read_interface(const Yaml& top, Descriptor& problem, const Registry& registry) {
  const Yaml yaml = top["interface"];
  if (top["suite"] || top["interactor"] || top["build"]["make"])
    yaml.fail("this cannot go with 'suite', 'interactor' or 'make'");
  Interface interface;
  std::vector<Yaml> places;
  Strings types = split_words("int float bool str None list tuple set dict Iterator");
  for (const Yaml& item : yaml.items()) {
    if (!item.is_mapping() || (!item["class"] && !item["methods"])) {
      add_signature(places.emplace_back(item), signature_text(item), interface);
      continue;
    }
    item.allow_keys("class methods");
    const std::string name = types.emplace_back(item["class"].text());
    for (const Yaml& method : item["methods"].items())
      add_signature(places.emplace_back(method), name + "." + signature_text(method), interface);
    if (interface.find(name, name) == nullptr)
      add_signature(places.emplace_back(item), fmt::format("{0}.{0}()", name), interface);
  }
  if (places.empty()) yaml.expected("a list of signatures");
  problem.task = {kCalls};
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Signature& signature = interface.signatures[i];
    require_known_type(places[i], signature.returns, types);
    for (const Signature::Parameter& parameter : signature.parameters)
      require_known_type(places[i], parameter.type, types);
    problem.task.settings["interface"].push_back((signature.owner.empty() ? "" : signature.owner + ".") +
                                                 signature.text());
    problem.task.settings["public_names"].push_back(signature.name);
  }
  if (!problem.build.provided.empty()) problem.task.settings["has_definitions"] = {};
  HandInRules& rules = problem.task.hand_in;
  rules.languages = rules.part_languages = languages_with_harness(kCalls, registry);
}

bool has_wide_integer(const CallValue& value) {
  const bool is_wide = value.kind == CallValue::Kind::integer &&
                       std::abs(std::strtod(value.text.c_str(), nullptr) + 0.5) > 0x1p31;
  return is_wide || std::ranges::any_of(value.items, has_wide_integer);
}

/// What the tests ask of a language.
struct TestDemands {
  bool has_wide_integers = false;
  bool uses_definitions = false;
  bool uses_builtins = false;
};

TestDemands read_call_tests(const Descriptor& problem, const Interface& interface) {
  TestDemands demands;
  for (const TestFiles& test : problem.tests) {
    if (test.generated()) continue;
    const CallScript script = parse_calls(read_text(test.input, kMaxCallFileBytes), test.input, interface);
    demands.uses_definitions |= script.uses_definitions;
    demands.uses_builtins |= script.uses_builtins;
    for (const CallStep& step : script.steps) demands.has_wide_integers |= has_wide_integer(step.expression);
    try {
      demands.has_wide_integers |= std::ranges::any_of(
          parse_answers(read_text(test.answer, kMaxCallFileBytes), test.answer, script), has_wide_integer);
    } catch (const InputError&) {
      continue;  // `regen` must be able to replace it; a snapshot refuses it
    }
  }
  return demands;
}

Templates read_templates(const Yaml& yaml, Templates inherited = {}) {
  for (const auto& [key, text] : yaml.entries()) inherited[key] = text.text_or("");
  return inherited;
}

/// Narrows the languages to those that can meet the interface and the tests, and writes the code that each
/// needs.
void bind_interface(const Yaml& top, Descriptor& problem, const Registry& registry) {
  TaskSettings& task = problem.task;
  const Interface interface = interface_of(task);
  const TestDemands demands = read_call_tests(problem, interface);
  Strings languages;
  for (const std::string& id : task.hand_in.languages) {
    const Yaml& harness = registry.languages.at(id).harnesses.at(kCalls)->harness.manifest.value();
    const bool needs_types = harness["needs_types"].boolean_or(false);
    const bool has_definitions = !needs_types && problem.build.provided.contains(id) &&
                                 !std::ranges::all_of(problem.build.provided.at(id), &SourceFile::is_data);
    if ((needs_types && !interface.is_typed()) || (demands.uses_definitions && !has_definitions) ||
        (demands.uses_builtins && !harness["has_builtins"].boolean_or(false)))
      continue;
    const Templates templates = read_templates(harness["starter"]);
    const std::optional<SourceFile> starter = source_of(interface, templates, demands.has_wide_integers);
    const std::optional<SourceFile> binding =
        source_of(interface, read_templates(harness["binding"], templates), demands.has_wide_integers);
    if (!starter || !binding) continue;
    languages.push_back(id);
    task.files[id] = {*binding};
    task.settings["mismatch " + id] = {"does not fit what the problem asks for:\n" + starter->text};
    problem.starter[id] = {*starter};
  }
  task.hand_in.languages = task.hand_in.part_languages = languages;
  if (problem.search.reference && !contains(languages, problem.search.reference->language))
    top["reference"].fail("this interface and its tests take only " + join(languages, ", "));
}

}  // namespace

DescriptorKey interface_key() {
  return {"interface", read_interface, bind_interface};
}

void build_with_driver(const TaskSettings& task, Recipe& recipe) {
  recipe.harness = kCalls;
  recipe.bindings = task.files.at(recipe.sources.language);
  recipe.mismatch = task.settings.at("mismatch " + recipe.sources.language).at(0);
  recipe.public_names = task.settings.at("public_names");
}

Interface interface_of(const TaskSettings& task) {
  Interface interface { .has_definitions = task.settings.contains("has_definitions") };
  for (const std::string& text : task.settings.at("interface"))
    interface.signatures.push_back(parse_signature(text));
  return interface;
}

}  // namespace grader
