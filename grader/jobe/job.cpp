#include "jobe/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "build/jobe_run.h"
#include "core/error.h"
#include "io/text.h"
#include "jobe/support_files.h"
#include "store/runs.h"

namespace grader {

namespace {

constexpr std::int64_t kMaxUnfinishedJobeRuns = 64;
constexpr std::int64_t kMaxBytesInARun = 64 * kMiB;
constexpr std::size_t kMaxFilesInARun = 200;
/// Jobe's protocol for trying how a client takes overload.
constexpr std::string_view kAsksForOverload = "!** TESTING OVERLOAD EXCEPTION **!";

bool is_alphanumeric(std::string_view text, std::string_view or_any_of = "") {
  return !text.empty() && text.size() <= 200 && std::ranges::all_of(text, [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || contains(or_any_of, {&letter, 1});
  });
}

Json parameters_in(const Json& given) {
  Json parameters = Json::object();
  for (auto item = given.begin(); given.is_object() && item != given.end(); ++item) {
    const std::string line = as_words(*item);
    if (line.size() > 16 * kKiB || contains(line, {"\0", 1}))
      throw InputError("The parameter " + excerpt(item.key()) + " is illegal");
    if (!item->is_null()) parameters[item.key()] = line;
  }
  if (parse_number(text_at(parameters, "cputime")) > kMaxJobeSeconds)
    throw InputError(
        fmt::format("cputime exceeds maximum allowed on this Jobe server ({} secs)", kMaxJobeSeconds));
  return parameters;
}

/// Each file's id, by its name in the run.
Json files_in(const Json& list, Store& store, std::int64_t user) {
  if (list.size() > kMaxFilesInARun)
    throw InputError(fmt::format("A run has at most {} files", kMaxFilesInARun));
  Json files = Json::object();
  std::int64_t bytes = 0;
  for (const Json& file : list) {
    const auto word = [&](std::size_t i) {
      return file.is_array() && i < file.size() && file[i].is_string() ? file[i].get<std::string>() : "";
    };
    if (word(0).size() < 8 || !is_alphanumeric(word(0)) || !is_alphanumeric(word(1), "-_.") ||
        word(1) == "." || word(1) == "..")
      throw InputError("Invalid file specifier: " + excerpt(file.dump()));
    const std::optional<std::int64_t> size = support_file_size(store, user, word(0));
    if (!size) throw JobeFileIsMissing();
    if ((bytes += *size) > kMaxBytesInARun)
      throw InputError("A run's files are at most " + format_size(kMaxBytesInARun));
    files[word(1)] = word(0);
  }
  return files;
}

}  // namespace

bool is_jobe_file_id(const std::string& text) {
  return is_alphanumeric(text);
}

std::optional<std::int64_t> queue_jobe_job(Store& store, const Registry& registry, std::int64_t user,
                                           const Json& spec) {
  if (!spec.is_object()) throw InputError("No run_spec attribute found in post data");
  for (const char* name : {"sourcecode", "language_id"}) {
    if (!member_at(spec, name).is_string())
      throw InputError(fmt::format("run_spec is missing the required attribute '{}'", name));
  }
  const std::string id = lower(text_at(spec, "language_id"));
  const Language* language = registry.jobe_language(id);
  if (language == nullptr || !contains(languages_of_workers(store), language->id))
    throw InputError("Language '" + excerpt(id) + "' is not known");
  const std::string file = text_at(spec, "sourcefilename");
  if (file.starts_with('.') || file.starts_with('-') || excerpt(file, 200) != file ||
      file.find_first_of("<>:\"/\\|?*#[]@!$&'()+,;={}^~`") != std::string::npos)
    throw InputError("The sourcefilename for the run_spec is illegal");
  const Json request{{"source", spec["sourcecode"]},
                     {"file", file},
                     {"input", text_at(spec, "input")},
                     {"parameters", parameters_in(member_at(spec, "parameters"))},
                     {"files", files_in(member_at(spec, "file_list"), store, user)},
                     {"user", user}};
  if (text_at(spec, "sourcecode") == kAsksForOverload) return std::nullopt;
  return add_run(store, JobKind::jobe, {user, "", request}, language->id, kMaxUnfinishedJobeRuns);
}

Json run_jobe_job(Store& store, const JudgeTools& tools, const WorkerInfo& worker, const Job& job,
                  const Json& request) {
  JobeRun run{job.language, request.at("source"), request.at("file"), request.at("input"),
              request.at("parameters")};
  for (const auto& [name, id] : request.at("files").items()) {
    // Newer files may have pushed it out while the run waited.
    std::optional<std::string> bytes = support_file(store, request.at("user"), id);
    if (!bytes) return {{"missing_file", id}};
    run.files.push_back({name, std::move(*bytes)});
  }
  for (const std::string& language : worker.languages) {
    if (language != kAnyEnvironment)
      std::ranges::copy(tools.builder.toolchain(language).visible, std::back_inserter(run.visible));
  }
  const JobeResult result = run_like_jobe(run, tools.builder, tools.runner);
  const auto text = [](const std::string& bytes) { return is_utf8(bytes) ? bytes : printable(bytes); };
  return {{"outcome", result.outcome},
          {"cmpinfo", text(result.compile_errors)},
          {"stdout", text(result.output)},
          {"stderr", text(result.errors)}};
}

Json jobe_reply(const Json& result) {
  if (result.contains("missing_file")) throw JobeFileIsMissing();
  Json reply{{"run_id", nullptr},
             {"outcome", result.is_null() ? JobeOutcome::overload : JobeOutcome::internal_error},
             {"cmpinfo", ""},
             {"stdout", ""},
             {"stderr", ""}};
  // The cause of a failure is in the worker's log.
  if (result.contains("outcome")) reply.update(result);
  return reply;
}

}  // namespace grader
