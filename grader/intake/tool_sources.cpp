#include "intake/tool_sources.h"

#include <chrono>
#include <cstdint>
#include <vector>

#include "core/error.h"
#include "intake/sources.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxScriptBytes = 64 * kMiB;

/// A script saved with CRLF or a byte order mark would not start.
std::string executable_text(const fs::path& file) {
  std::string bytes = read_file(file, kMaxScriptBytes);
  std::string text = plain_text(bytes);
  return text.starts_with("#!") ? text : bytes;
}

bool can_start(const std::string& text) {
  return text.starts_with("#!") || text.starts_with("\177ELF");
}

}  // namespace

bool is_script(const fs::path& path, const Registry& registry) {
  if (fs::is_directory(path)) return fs::is_regular_file(path / "run") || fs::is_regular_file(path / "build");
  return registry.language_of(path) == nullptr && fs::is_regular_file(path) &&
         (path.extension() == ".sh" || can_start(executable_text(path)));
}

Submission read_script(const fs::path& path) {
  const bool is_folder = fs::is_directory(path);
  Submission script{kScriptLanguage};
  for (const fs::path& file : is_folder ? files_under(path) : std::vector<fs::path>{"run"}) {
    SourceFile source{file, executable_text(is_folder ? path / file : path)};
    const bool is_started = file == "run" || file == "build";
    if (is_started && !can_start(source.text)) source.text.insert(0, "#!/bin/sh\n");
    script.files.push_back(std::move(source));
  }
  return script;
}

Submission read_named_tool(const Yaml& yaml, const fs::path& folder, const std::string& owner,
                           const Registry& registry, SourceOptions options) {
  if (yaml.is_mapping()) yaml.allow_keys("files language");
  std::vector<fs::path> paths;
  for (const Yaml& file : (yaml.is_mapping() ? yaml["files"] : yaml).items()) {
    if (!sandbox::is_within(file.path(), folder)) file.expected("a path inside the " + owner + "'s folder");
    paths.push_back(file.path());
  }
  options.language = yaml.is_mapping() ? yaml["language"].text_or("") : "";
  try {
    if (options.language.empty() && paths.size() == 1 && is_script(paths[0], registry))
      return read_script(paths[0]);
    return read_submission(paths, options, registry);
  } catch (const InputError& error) {
    yaml.fail(replace_all(error.what(), "--language", "{files: ..., language: ...}"));
  }
}

Limits read_tool_limits(const Yaml& yaml) {
  yaml.allow_keys("time memory");
  Limits limits = Checking().limits;
  if (const Yaml time = yaml["time"])
    limits.time = time.duration(Milliseconds(100), std::chrono::minutes(10));
  if (const Yaml memory = yaml["memory"]) limits.memory_bytes = memory.size(128 * kMiB, 64 * kGiB);
  return limits;
}

Convention read_convention(const Yaml& yaml) {
  return yaml.choice("testlib kattis") == "kattis" ? Convention::kattis : Convention::testlib;
}

}  // namespace grader
