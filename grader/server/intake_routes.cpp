// Turns the files and archives that a student picks into texts for the editor. Nothing is stored.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "intake/file_languages.h"
#include "intake/intake.h"
#include "intake/sources.h"
#include "io/json.h"
#include "language/entry_point.h"
#include "server/offered_program.h"
#include "server/routes.h"
#include "server/upload.h"

namespace grader {

namespace {

/// The language that the editor should be in with these files; empty if they do not say. `present` is the one
/// that it is in, and `beside` has the names of the files with typed work.
std::string language_for_editor(const Strings& names, const Strings& beside, const std::string& present,
                                const HandInRules& rules, const Registry& registry) {
  const FileLanguages languages(registry, concatenated(names, beside), {present});
  std::vector<const Language*> found;
  for (const std::string& name : names) {
    const Language* language = languages.of(name);
    const std::string id = language == nullptr
                               ? ""
                               : registry.meant_among(concatenated({present}, rules.languages), language->id);
    if (!id.empty() && (rules.languages.empty() || contains(rules.languages, id)))
      found.push_back(&registry.languages.at(id));
  }
  if (found.empty()) return "";
  return std::ranges::min(found, {},
                          [&](const Language* each) {
                            return std::pair(each->secondary || each->incidental, each->id != present);
                          })
      ->id;
}

/// The file in which the program starts; empty if that is unclear, or if the problem brings the start.
std::string start_among(const std::vector<SourceFile>& files, const std::string& language,
                        const HandInRules& rules, const Registry& registry) {
  if (!registry.languages.has(language) || contains(rules.part_languages, language)) return "";
  try {
    return lay_out({language, files}, registry.languages.at(language)).main;
  } catch (const InputError&) {
    return "";  // Running or submitting says why.
  }
}

}  // namespace

Response post_intake(const Call& call) {
  const Registry& registry = call.service.registry;
  SourceOptions options = source_options_of(call, problem_in_query(call).second);
  const std::string present = std::exchange(options.language, "");
  Intake intake(options, registry, call.service.scratch.name());
  intake.add_uploads(
      files_in_upload(call.request.body, call.parameters("filename"), call.parameters("size")));
  const std::vector<SourceFile> files = intake.text_files();
  require_usable_files(files, options.encoding);
  Json reply{{"files", Json::array()}, {"undecoded", Json::array()}, {"ignored", Json::array()}};
  for (const SourceFile& file : files) {
    if (const std::optional<std::string> text = unicode_text(file, options, registry)) {
      reply["files"].push_back({{"name", file.name}, {"text", *text}});
    } else {
      reply["undecoded"].push_back(file.name);
    }
  }
  if (const std::vector<SourceFile> attached = intake.attachments_beside(files); !attached.empty())
    reply["attachments"] = files_json(attached);
  for (const Unmatched& file : intake.ignored())
    reply["ignored"].push_back({{"name", file.path}, {"reason", file.reason}});
  reply["language"] = text_or_null(
      language_for_editor(names_of(files), call.parameters("beside"), present, options.rules, registry));
  if (const std::string start = start_among(files, present, options.rules, registry); !start.empty())
    reply["start"] = start;
  return json_reply(reply);
}

}  // namespace grader
