#include "problem/formats/autograded.h"

#include <algorithm>
#include <chrono>

#include "core/error.h"
#include "core/units.h"
#include "intake/hand_in_rules.h"
#include "intake/sources.h"
#include "io/text.h"
#include "problem/formats/native_solutions.h"
#include "problem/formats/statement_files.h"

namespace grader {

extern const std::string_view runner_support_py;

namespace {

constexpr std::size_t kMaxTeachersFiles = 20'000;
constexpr std::int64_t kMaxGivenBytes = 256 * kMiB;

Submission read_reference_files(const Yaml& yaml, const fs::path& folder) {
  Submission reference{kNoLanguage};
  for (const Yaml& item : yaml.items()) {
    const fs::path path = item.path();
    if (!sandbox::is_within(path, folder) || path == folder || !fs::exists(path))
      item.expected("a file or a folder inside the problem's folder");
    if (!fs::is_directory(path))
      reference.files.push_back({path.filename(), read_file(path, kMaxHandInBytes)});
    for (const fs::path& file : fs::is_directory(path) ? files_under(path) : std::vector<fs::path>())
      reference.files.push_back({file, read_file(path / file, kMaxHandInBytes)});
  }
  return reference;
}

}  // namespace

bool has_own_tests(const fs::path& folder) {
  const std::string text = "\n" + read_or_empty(folder / kDescriptorName);
  return text.size() > 1 &&
         (is_reachable(folder / "testdata") || is_reachable(folder / "data/secret") ||
          contains_any(text, {"\nsuite:", "\ninterface:", "\ngenerate:", "\nstudent_tests:", "\nchecker:"}));
}

Yaml begin_autograded(const fs::path& folder, const std::string& name, const std::string& more_keys,
                      Descriptor& problem) {
  problem.folder = problem.testdata = fs::canonical(folder);
  Yaml yaml = Yaml::load_if_present(problem.folder / kDescriptorName);
  yaml["version"].require_version(1);
  yaml.allow_keys("version id title reference limits environment " + more_keys);
  problem.id = yaml["id"].text_or(composed(name));
  if (contains(problem.id, "/")) yaml["id"].expected("a name without slashes");
  problem.title = excerpt(yaml["title"].text_or(problem.id), 300);
  const Yaml limits = yaml["limits"];
  limits.allow_keys("time memory");
  problem.limits = {limits["time"] ? limits["time"].duration(Milliseconds(100), std::chrono::hours(1))
                                   : std::chrono::minutes(10),
                    limits["memory"] ? limits["memory"].size(16 * kMiB, 64 * kGiB) : 2 * kGiB, 64 * kMiB,
                    false};
  problem.environment = read_environment(yaml["environment"], problem.folder);
  problem.task.hand_in = folder_rules();
  problem.checking.plugin.clear();
  problem.groups = {{.name = "tests"}};
  problem.search.explain = false;
  problem.authoring.is_read_only = true;
  problem.read_statements = [root = problem.folder] {
    return read_statement_files({root}, "statement", false);
  };
  if (yaml["reference"])
    set_autograded_reference(read_reference_files(yaml["reference"], problem.folder), problem);
  return yaml;
}

void set_autograded_reference(const Submission& reference, Descriptor& problem) {
  problem.search.reference = reference;
  problem.read_solutions = [reference] {
    return std::vector{declared_solution("reference", reference, Verdict::accepted)};
  };
}

std::vector<fs::path> teachers_files_in(const fs::path& folder, const Yaml& beside) {
  std::vector<fs::path> own{folder / kDescriptorName, folder / "statement.md"};
  for (const Yaml& item : beside["reference"].items()) own.push_back(item.path());
  if (const Strings image = split(beside["environment"]["image"].text_or(""), ':'); image.size() > 1)
    own.push_back(folder / image[1]);
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator at(folder), end; at != end; ++at) {
    const bool is_inside = !at->is_symlink() || sandbox::is_within(fs::weakly_canonical(*at), folder);
    if (std::ranges::count(own, at->path()) > 0 ||
        matches_any({".git", "__MACOSX", "._*", ".DS_Store", "__pycache__", ".ipynb_checkpoints"},
                    at->path().filename())) {
      at.disable_recursion_pending();
    } else if (is_inside && at->is_regular_file()) {
      files.push_back(at->path().lexically_relative(folder));
    }
    if (files.size() > kMaxTeachersFiles)
      throw InputError(folder.string() + ": it holds more than the limit of " +
                       count_of(kMaxTeachersFiles, "file"));
  }
  std::ranges::sort(files);
  return files;
}

std::vector<SourceFile> contents_of_teachers(const fs::path& folder, const std::vector<fs::path>& names) {
  std::vector<SourceFile> files;
  std::int64_t room = kMaxGivenBytes;
  for (const fs::path& name : names) {
    room -= std::ssize(
        files.emplace_back(SourceFile{composed(name.native()), read_file(folder / name, kMaxGivenBytes)})
            .text);
    if (room < 0)
      throw InputError(folder.string() + ": its files are larger than the limit of " +
                       format_size(kMaxGivenBytes));
  }
  return files;
}

void add_words_of(const std::string& text, std::set<std::string>& words) {
  if (text.size() > 64 * kKiB || is_binary(text)) return;
  for (const std::string& word : split_words(replace_matches(R"([^\w+-])", text, " "))) {
    if (word.size() < 40 && is_utf8(word) && words.size() < 20'000) words.insert(word);
  }
}

void use_runner(std::vector<SourceFile> scripts, const Json& plan, double points, Descriptor& problem) {
  scripts.push_back({"runner_support.py", std::string(runner_support_py)});
  problem.task.type = kRunnerTask;
  problem.task.files[kRunnerFiles] = std::move(scripts);
  problem.task.files[kRunnerPlan] = {{"plan.json", json_text(plan, true)}};
  problem.groups[0].points = points;
  problem.format_needs.packages.emplace_back("python3");
}

}  // namespace grader
