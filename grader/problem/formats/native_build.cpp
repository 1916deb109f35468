#include "problem/formats/native_build.h"

#include <algorithm>
#include <cstdint>
#include <set>

#include "core/strings.h"
#include "core/units.h"
#include "intake/hand_in_rules.h"
#include "io/text.h"
#include "language/language.h"
#include "language/references.h"

namespace grader {

namespace {

constexpr std::int64_t kMaxProvidedBytes = 16 * kMiB;

}  // namespace

std::vector<SourceFile> read_problem_files(const Yaml& yaml, const fs::path& folder) {
  std::vector<SourceFile> files;
  for (const Yaml& item : yaml.items()) {
    const fs::path path = item.path();
    const fs::path written = fs::path(item.text()).lexically_normal();
    if (!sandbox::is_within(path, folder) || path == folder || !fs::exists(path) || written.is_absolute() ||
        *written.begin() == "..")
      item.expected("a file or a folder inside the problem's folder");
    const bool is_folder = fs::is_directory(path);
    for (const fs::path& file : is_folder ? files_under(path) : std::vector{written}) {
      const std::string name = composed((is_folder ? path.filename() / file : file).native());
      if (std::ranges::count(files, name, &SourceFile::name) > 0) item.fail(name + " is named twice");
      files.push_back({name, read_text(is_folder ? path / file : path, kMaxProvidedBytes)});
    }
  }
  return files;
}

std::map<std::string, std::vector<SourceFile>> files_by_language(const std::vector<SourceFile>& files,
                                                                 const Registry& registry) {
  std::map<std::string, std::vector<SourceFile>> sorted;
  for (SourceFile file : files) {
    const bool is_data_for_others =
        registry.language_of(file.name) == nullptr && registry.language_with_header(file.name) == nullptr;
    for (const std::string& id : registry.submission_languages()) {
      const Language& language = registry.languages.at(id);
      file.is_data = !language.has_file(file.name);
      if (!file.is_data || is_data_for_others) sorted[id].push_back(file);
    }
  }
  return sorted;
}

BuildRules read_build_rules(const Yaml& yaml, const fs::path& folder, const Registry& registry) {
  yaml.allow_keys("provide hide require flags make");
  const std::vector<SourceFile> provided = read_problem_files(yaml["provide"], folder);
  BuildRules rules{files_by_language(provided, registry), yaml["require"].texts()};
  for (const std::string& name : rules.required) {
    if (std::ranges::count(provided, name, &SourceFile::name) > 0)
      yaml["require"].fail(name + " is under 'provide' too");
  }
  for (const auto& [name, flags] : yaml["flags"].entries()) {
    const Strings ids = registry.languages_called(name);
    if (ids.empty()) flags.fail("unknown language; " + suggest(name, registry.submission_languages()));
    for (const std::string& id : ids) {
      if (!contains(registry.languages.at(id).compile, "{flags}")) flags.fail(id + " takes no flags");
      rules.flags[id] = concatenated(rules.flags[id], split_words(join(flags.texts(), " ")));
    }
  }

  return rules;
}

void read_make_target(const Yaml& yaml, Descriptor& problem, const Registry& registry) {
  if (!yaml) return;
  problem.build.make_target = yaml.text();
  const Strings languages = languages_with_harness(kMakeHarness, registry);
  problem.task.hand_in = {languages, languages, {"Makefile", "GNUmakefile", "*.mk"}, true};
}

void unwrap_folders(const Yaml& yaml, std::vector<SourceFile>& files,
                    const std::function<bool(const std::string&)>& keeps_name) {
  std::vector<SourceFile> unwrapped = files;
  for (const Yaml& item : yaml.items()) {
    const std::string folder = composed(item.path().filename().native());
    if (!fs::is_directory(item.path()) || keeps_name(folder)) continue;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!files[i].name.starts_with(folder + "/")) continue;
      const std::string name = files[i].name.substr(folder.size() + 1);
      // Of two folders with a file of one name, the later keeps its own name for it.
      if (std::ranges::count(unwrapped, name, &SourceFile::name) == 0) unwrapped[i].name = name;
    }
  }
  files = std::move(unwrapped);
}

bool uses_folder(const Descriptor& problem, const std::string& folder, const Registry& registry) {
  std::vector<const std::vector<SourceFile>*> lists;
  if (problem.search.reference) lists.push_back(&problem.search.reference->files);
  for (const auto* by_name : {&problem.build.provided, &problem.task.files}) {
    for (const auto& [name, files] : *by_name) lists.push_back(&files);
  }
  std::set<std::string> seen;
  bool is_used = false;
  for (const std::vector<SourceFile>* files : lists) {
    for (const SourceFile& file : *files) {
      if (!seen.insert(file.name).second) continue;
      const Language* language = registry.language_of(file.name);
      if (language == nullptr) language = registry.language_with_header(file.name);
      if (language == nullptr) {
        is_used |= matches_any({"*makefile", "*.mk", "*.sh"}, file.name) && contains(file.text, folder + "/");
        continue;
      }
      // `import stack` means stack.py, even if that lies in a folder named stack.
      const bool is_package =
          std::ranges::count(*files, fs::path(file.name).replace_filename("__init__.py").string(),
                             &SourceFile::name) > 0;
      if (!language->entry.imports.empty() && fs::path(file.name).stem() == folder && !is_package)
        return false;
      is_used |= names_folder(file, *language, folder);
    }
  }
  return is_used;
}

std::map<std::string, std::optional<std::string>> layout_of(const Submission& reference,
                                                            const Registry& registry) {
  const Language& language = registry.languages.at(reference.language);
  std::map<std::string, std::optional<std::string>> layout;
  for (const SourceFile& file : reference.files)
    layout[file.name] = language.entry.namespace_keyword.empty()
                            ? std::nullopt
                            : std::optional(package_of(file.text, language));
  return layout;
}

void settle_folders(const Yaml& build, Descriptor& problem, const Registry& registry) {
  problem.hidden_files = build["hide"].texts();
  std::map<std::string, bool> known;
  const Descriptor as_read = problem;
  const auto is_used = [&](const std::string& folder) {
    if (!known.contains(folder)) known[folder] = uses_folder(as_read, folder, registry);
    return known[folder];
  };
  for (auto& [language, files] : problem.build.provided) {
    // Where the problem's own code does without the folder's name, a student's may still use it.
    const std::vector<SourceFile> wrapped = files;
    unwrap_folders(build["provide"], files, is_used);
    for (std::size_t i = 0; i < wrapped.size(); ++i) {
      if (wrapped[i].name != files[i].name) files.push_back({wrapped[i].name, wrapped[i].text, true});
    }
  }
  if (!problem.search.reference) return;
  Submission& reference = *problem.search.reference;
  const HandInRules rules = hand_in_rules(problem.task, problem.build, registry);
  const bool is_part = contains(rules.part_languages, reference.language);
  for (;;) {
    const std::string folder = reference.files[0].name.substr(0, reference.files[0].name.find('/'));
    const auto lies_in_it = [&](const SourceFile& file) { return file.name.starts_with(folder + "/"); };
    if (!std::ranges::all_of(reference.files, lies_in_it) || (is_part && is_used(folder))) break;
    for (SourceFile& file : reference.files) file.name.erase(0, folder.size() + 1);
  }
  // A provided program finds the student's files as it finds the reference's.
  if (is_part && problem.task.hand_in.part_languages.empty())
    problem.task.hand_in.layout = layout_of(reference, registry);
}

}  // namespace grader
