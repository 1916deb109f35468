#include "intake/hand_in_rules.h"

#include <algorithm>

#include "language/entry_point.h"

namespace grader {

HandInRules hand_in_rules(const TaskSettings& task, const BuildRules& build, const Registry& registry) {
  HandInRules rules = task.hand_in;
  rules.files = concatenated(rules.files, build.required);
  if (!rules.part_languages.empty()) return rules;
  for (const auto& [id, files] : build.provided) {
    if (!registry.languages.has(id)) continue;
    const Language& language = registry.languages.at(id);
    const auto starts = [&](const SourceFile& file) {
      return !file.is_data && (has_entry_point(file, language) || is_named_main(file.name));
    };
    if (std::ranges::any_of(files, starts)) rules.part_languages.push_back(id);
  }
  return rules;
}

const Language* language_taking_header(const std::string& file_name, const HandInRules& rules,
                                       const Registry& registry) {
  const Language* found = nullptr;
  for (const std::string& id : rules.part_languages) {
    const Language* language = registry.languages.has(id) ? &registry.languages.at(id) : nullptr;
    if (language != nullptr && contains(language->headers, extension_of(file_name)) &&
        (found == nullptr || language->preferred))
      found = language;
  }
  return found;
}

void add_to_page(const HandInRules& rules, Json& page) {
  if (!rules.languages.empty()) page["languages"] = rules.languages;
  page["max_bytes"] = rules.max_bytes;
  if (rules.takes_folder()) page["takes_folder"] = true;
  if (rules.part_languages.empty() && rules.files.empty()) return;
  Json& parts = page["parts"] = {{"languages", rules.part_languages},
                                 {"files", rules.files},
                                 {"takes_all_files", rules.takes_all_files},
                                 {"layout", Json::array()}};
  for (const auto& [path, package] : rules.layout) parts["layout"].push_back(path);
}

HandInRules hand_in_rules_in(const Json& page) {
  HandInRules rules{page.value("languages", Strings())};
  if (!rules.takes_programs())
    rules = page.value("takes_folder", false) ? folder_rules() : output_only_rules();
  rules.max_bytes = std::min(page.value("max_bytes", rules.max_bytes), kMaxHandInBytes);
  if (!rules.takes_programs() || !page.contains("parts")) return rules;
  const Json& parts = page["parts"];
  rules.part_languages = parts.at("languages");
  rules.files = parts.at("files");
  rules.takes_all_files = parts.value("takes_all_files", false);
  for (const std::string& path : parts.value("layout", Strings())) rules.layout[path];
  return rules;
}

Strings languages_with_harness(const std::string& name, const Registry& registry) {
  Strings ids = registry.submission_languages();
  std::erase_if(ids,
                [&](const std::string& id) { return !registry.languages.at(id).harnesses.contains(name); });
  return ids;
}

HandInRules output_only_rules() {
  return {.languages = {kNoLanguage}, .files = {"*.out", "*.ans", "*.txt", "*.answer"}};
}

HandInRules folder_rules() {
  return {.languages = {kNoLanguage}, .takes_all_files = true, .max_bytes = 16 * kMiB};
}

}  // namespace grader
