#include "language/places.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/strings.h"
#include "core/submission.h"

namespace grader {

namespace {

/// Each mention's position, with the line number that follows it.
std::map<std::size_t, int> mentions_of(std::string_view report, const std::string& file) {
  std::map<std::size_t, int> mentions;
  for (std::size_t at = report.find(file); !file.empty() && at != std::string_view::npos;
       at = report.find(file, at + 1)) {
    const std::size_t start = at == 0 ? 0 : report.find_last_of(" \t\n\"(", at - 1) + 1;
    const std::string_view folder = report.substr(start, at - start);
    if ((!folder.empty() && !folder.ends_with('/')) || folder.starts_with("/usr/") ||
        folder.starts_with("../"))
      continue;
    const std::string_view rest = report.substr(at + file.size(), 24);
    for (const std::string_view joint : {":", "\", line ", ", line "}) {
      int line = 0;
      if (rest.starts_with(joint))
        std::from_chars(rest.data() + joint.size(), rest.data() + rest.size(), line);
      if (line > 0) mentions[at] = line;
    }
  }
  return mentions;
}

}  // namespace

std::vector<Place> own_places_in(std::string_view report, const std::vector<SourceFile>& files,
                                 const Strings& built_names) {
  std::map<std::size_t, Place> by_position;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (files[i].owner != SourceFile::Owner::student) continue;
    const std::int64_t lines = std::ranges::count(files[i].text, '\n') + 1;
    // Some runtimes leave out a file's folder.
    const std::string name =
        std::filesystem::path(i < built_names.size() ? built_names[i] : files[i].name).filename();
    for (const auto& [at, line] : mentions_of(report, name)) {
      const bool is_named_in_full = report.substr(0, at + name.size()).ends_with(files[i].name);
      if (line <= lines && (is_named_in_full || !by_position.contains(at)))
        by_position[at] = {files[i].name, line};
    }
  }
  std::vector<Place> places;
  places.reserve(by_position.size());
  for (auto& [at, place] : by_position) places.push_back(std::move(place));
  return places;
}

int line_named_in(std::string_view report_line, const std::string& file) {
  const std::map<std::size_t, int> mentions =
      mentions_of(report_line, std::filesystem::path(file).filename());
  return mentions.empty() ? 0 : mentions.begin()->second;
}

Diagnosis from_hidden_test(Diagnosis diagnosis, const std::vector<SourceFile>& files) {
  constexpr int kMaxLinesWithCode = 200;
  int lines_with_code = 0;
  bool is_at_code = false;
  for (const SourceFile& file : files) {
    if (file.owner != SourceFile::Owner::student || file.is_data) continue;
    const Strings lines = split(file.text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string_view line = trim(lines[i]);
      const bool has_code = line.size() > 2 && !line.starts_with('#') && !line.starts_with("//") &&
                            !line.starts_with("/*") && !line.starts_with("* ");
      lines_with_code += has_code ? 1 : 0;
      is_at_code |= has_code && file.name == diagnosis.file && std::cmp_equal(i + 1, diagnosis.line);
    }
  }
  if (!is_at_code || lines_with_code > kMaxLinesWithCode) diagnosis = {diagnosis.kind, diagnosis.message};
  return diagnosis;
}

}  // namespace grader
