#include "records/problem_listing.h"

#include <md4c-html.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "core/submission.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "judge/tasks/calls.h"
#include "plugin/registry.h"
#include "prepare/attachments.h"
#include "prepare/samples.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxSampleBytes = 8 * kKiB;
constexpr std::int64_t kMaxProvidedBytes = 64 * kKiB;

Json file_json(const SourceFile& file) {
  return {{"name", printable(file.name)}, {"text", is_utf8(file.text) ? file.text : printable(file.text)}};
}

/// Leaves the languages in which the required sources can be written, and opens each with those files.
void fit_to_required_files(Json& page, const Registry& registry) {
  const Strings required = page.value("required", Strings());
  if (required.empty()) return;
  Strings languages = page.value("languages", registry.submission_languages());
  std::erase_if(languages, [&](const std::string& id) {
    return !registry.languages.has(id) || std::ranges::any_of(required, [&](const std::string& name) {
      const bool is_source =
          registry.language_of(name) != nullptr || registry.language_with_header(name) != nullptr;
      return is_source && !registry.languages.at(id).has_file(name);
    });
  });
  if (languages.empty()) return;
  page["languages"] = languages;
  for (const std::string& id : languages) {
    Json& starter = page["starter"][id];
    for (const std::string& name : required) {
      if (std::ranges::none_of(starter, [&](const Json& file) { return text_at(file, "name") == name; }))
        starter.push_back(file_json({name, ""}));
    }
  }
}

}  // namespace

std::string html_of(const std::string& markdown) {
  std::string html;
  const auto append = [](const char* piece, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(piece, size);
  };
  // As in "$5 and $7": a dollar before a number is money if the next dollar follows a blank or precedes a
  // number too.
  const std::string text =
      replace_matches(R"((?<![\\$\w`])\$(?=[0-9][^$`\n]*(?:\s\$|\$[0-9])))", markdown, "\x1f");
  md_html(text.data(), text.size(), append, &html, MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES,
          0);
  html = replace_all(html, "\x1f", "$");
  html = replace_matches(R"re((?i)<a href="(?!https?://)(?:[^"/]*:|[/#])[^"]*")re", html, "<a");
  return replace_matches(R"re((?i)<img src="(?!https?://|data:image/)[^"/]*:[^"]*")re", html, "<img");
}

ProblemListing listing_of(const std::string& id, Json page, const std::string& origin) {
  Json summary;
  for (const char* key : {"id", "title", "limits", "max_score"}) summary[key] = member_at(page, key);
  for (Json& statement : page["statements"]) {
    statement["html"] = html_of(text_at(statement, "markdown"));
    statement.erase("markdown");
  }
  std::map<std::string, std::string> attachments;
  for (Json& file : page["attachments"]) {
    std::string bytes = from_base64(file.get<std::string>()).value_or("");
    const std::string hash = hash_of(bytes);
    attachments[hash] = std::move(bytes);
    file = hash;
  }
  if (attachments.empty()) page.erase("attachments");
  return {id,     json_text(summary, true), json_text(page, true),
          origin, std::move(attachments),   page.value("has_environment", false)};
}

Json served_page(const std::string& stored, const Registry& registry) {
  Json page = Json::parse(stored);
  fit_to_required_files(page, registry);
  const Json limits = member_at(page, "limits");
  if (!limits.is_object()) return page;
  const Limits problem{.time = Milliseconds(limits.value("time_ms", 0)),
                       .memory_bytes = limits.value("memory_kib", std::int64_t{0}) * kKiB,
                       .allowances = limits.value("allowances", true)};
  for (const std::string& id : registry.submission_languages()) {
    const Limits own = registry.languages.at(id).limits_for(problem);
    page["language_limits"][id] = {{"time_ms", own.time.count()}, {"memory_kib", own.memory_bytes / kKiB}};
  }
  return page;
}

Json problem_page_of(const Descriptor& problem, const HandInRules& rules, const Problem* snapshot) {
  const Json summary{
      {"id", problem.id},
      {"title", problem.title},
      {"limits", limits_json(snapshot == nullptr ? problem.limits : snapshot->limits, problem.time_multiple)},
      {"max_score", json_number(problem.points())}};
  const std::vector<Sample> samples =
      snapshot == nullptr ? std::vector<Sample>() : samples_of(problem, *snapshot, kMaxSampleBytes);
  Json page = summary;
  page.update({{"statements", Json::array()},
               {"samples", Json::array()},
               {"takes_input", type_of(problem.task).takes_other_inputs}});
  for (Statement& statement : problem.read_statements()) {
    for (const auto& [name, file] : attachments_of(problem, statement)) {
      if (!file.empty()) page["attachments"][name] = to_base64(read_file(file, kMaxAttachmentBytes));
    }
    const std::size_t placed = place_samples(statement, samples);
    page["statements"].push_back(
        {{"language", statement.language}, {"markdown", statement.markdown}, {"samples_shown", placed}});
  }
  for (const Sample& sample : samples) {
    page["samples"].push_back({{"name", sample.name}, {"input", sample.input}, {"answer", sample.answer}});
    if (!sample.interaction.empty()) page["samples"].back()["interaction"] = sample.interaction;
    for (const auto& [title, text] : sample.attachments)
      page["samples"].back()["attachments"].push_back({{"title", title}, {"text", text}});
  }
  if (problem.task.type == kCalls && !samples.empty()) page["sample_call"] = samples.front().input;
  for (const auto& [language, files] : problem.starter) {
    for (const SourceFile& file : files) {
      if (rules.takes_folder()) page["attachments"]["starter/" + file.name] = to_base64(file.text);
      rules.takes_folder() ? page["starter_files"].push_back(file.name)
                           : page["starter"][language].push_back(file_json(file));
    }
  }
  for (const auto& [language, files] : problem.build.provided) {
    for (const SourceFile& file : files) {
      if (!file.is_data && !matches_any(problem.hidden_files, file.name) &&
          std::ssize(file.text) <= kMaxProvidedBytes)
        page["provided"][language].push_back(file_json(file));
    }
  }
  if (!problem.build.required.empty()) page["required"] = problem.build.required;
  if (problem.environment || problem.needs_environment) page["has_environment"] = true;
  add_to_page(rules, page);
  return page;
}

}  // namespace grader
