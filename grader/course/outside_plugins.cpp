#include "course/outside_plugins.h"

#include <fmt/core.h>

#include "io/json.h"
#include "io/text.h"
#include "judge/failure.h"

namespace grader {
namespace {

/// Of a file whose text an importer gets.
constexpr std::uintmax_t kMaxTextBytes = 64 * kKiB;

bool is_claimable(const DownloadEntry& entry) {
  return entry.kind != DownloadEntry::Kind::litter && entry.kind != DownloadEntry::Kind::folder;
}

Json request_for(const std::vector<DownloadEntry>& download) {
  Json files = Json::array();
  for (const DownloadEntry& entry : download) {
    if (!is_claimable(entry)) continue;
    const bool has_text =
        entry.kind == DownloadEntry::Kind::text && fs::file_size(entry.location) <= kMaxTextBytes;
    files.push_back({{"path", entry.path},
                     {"text", has_text ? Json(plain_text(read_own_file(entry.location))) : Json()}});
  }
  return {{"protocol", 1}, {"files", files}};
}

Claim claim_in(const Json& json, const std::string& path) {
  const Strings known = split_words("path student name file attempt time late problem receipt");
  for (const auto& [key, value] : json.items()) {
    if (!contains(known, key))
      throw std::invalid_argument(fmt::format("unknown key '{}'; {}", excerpt(key), suggest(key, known)));
  }
  const auto text = [&](const char* key, const std::string& fallback) {
    return excerpt(composed(json.value(key, fallback)), 1000);
  };
  Claim claim{.student_id = text("student", ""),
              .name = text("file", fs::path(path).filename()),
              .attempt = text("attempt", ""),
              .time = text("time", ""),
              .problem = text("problem", ""),
              .is_receipt = json.value("receipt", false)};
  claim.student_name = text("name", claim.student_id);
  if (json.contains("late") && !json.at("late").is_null()) claim.late = json.at("late").get<bool>();
  if (trim(claim.student_id).empty() || claim.name.empty())
    throw std::invalid_argument("no 'student' or no 'file' for " + path);
  return claim;
}

Claims claims_in(const std::string& reply, const std::vector<DownloadEntry>& download) {
  std::multimap<std::string, std::size_t> unclaimed;
  for (std::size_t i = 0; i < download.size(); ++i) {
    if (is_claimable(download[i])) unclaimed.emplace(download[i].path, i);
  }
  Claims claims(download.size());
  for (const Json& json : parse_json(reply).at("claims").get<std::vector<Json>>()) {
    const std::string path = json.at("path");
    const auto entry = unclaimed.extract(path);
    if (!entry)
      throw std::invalid_argument(
          fmt::format("'{}' is claimed twice, or is not in the download", excerpt(path)));
    claims[entry.mapped()] = claim_in(json, path);
  }
  return claims;
}

}  // namespace

Importer outside_importer(const OutsidePlugin& plugin, const std::function<Runner&()>& runner) {
  return [=](const std::vector<DownloadEntry>& download) {
    const TemporaryFile input(runner().state().scratch_name());
    write_file(input.path(), json_text(request_for(download), true));
    const Program program = runner().compile_tool(plugin.program, plugin.role());
    sandbox::Command command = runner().command_for(program, plugin.limits);
    command.input = input.path();
    const Runner::Captured run = runner().capture(command);
    if (!run.failure.empty()) throw std::runtime_error(fmt::format("the {} {}", plugin.role(), run.failure));
    try {
      return claims_in(run.output, download);
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("the {} printed something other than its claims: {}",
                                           plugin.role(), excerpt(error.what(), 200)));
    }
  };
}

Reporter outside_reporter(const OutsidePlugin& plugin, const std::function<Runner&()>& runner,
                          const Reporter& write_json) {
  return [=](const Gradebook& book, const fs::path& folder) {
    const sandbox::OwnedFolder given = runner().state().scratch_folder();
    const sandbox::OwnedFolder kept = runner().state().scratch_folder();
    write_json(book, given.path());
    const Program program = runner().compile_tool(plugin.program, plugin.role());
    sandbox::Command command = runner().command_for(program, plugin.limits);
    command.argv.emplace_back("reports/");
    command.input = given.path() / "grades.json";
    command.keep_from = "reports";
    command.keep_in = kept.path();
    command.limits.files = 20'000;
    command.limits.file_bytes = 512 * kMiB;
    // Not captured, so that what it prints is part of its complaint.
    if (const sandbox::Result result = runner().sandbox().run(command); !result.succeeded())
      throw std::runtime_error(
          fmt::format("the {} {}", plugin.role(), describe_with_errors(result, command.limits)));
    const std::vector<fs::path> names = files_under(kept.path());
    if (names.empty())
      throw std::runtime_error(fmt::format("the {} wrote no file into reports/", plugin.role()));
    for (const fs::path& name : names) {
      if (fs::exists(folder / name) || name == "overrides.yaml" || excerpt(name.native(), 1000) != name) {
        throw std::runtime_error(
            fmt::format("the {} may not write '{}'", plugin.role(), excerpt(name.native())));
      }
    }
    for (const fs::path& name : names) write_file(folder / name, read_own_file(kept.path() / name));
  };
}

}  // namespace grader
