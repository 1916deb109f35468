

#include "intake/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
#include "intake/arrangement.h"
#include "io/files.h"
#include "io/hash.h"
#include "language/entry_point.h"

namespace grader {

namespace {

std::ptrdiff_t shared_folders(const Project::File& a, const Project::File& b) {
  const std::string& path = a.stored.name;
  return std::count(path.begin(), std::ranges::mismatch(path, b.stored.name).in1, '/');
}

/// Greater for a file that is nearer to `from`.
std::pair<std::ptrdiff_t, std::ptrdiff_t> nearness(const Project::File& from, const Project::File& file) {
  return {shared_folders(from, file), -std::ranges::count(file.stored.name, '/')};
}

bool has_modules(const Language& language) {
  return !language.entry.imports.empty();
}

/// Windows and macOS find a file whatever the case of its name. Empty if the file is not included.
std::string spelling_in(const Project::File& user, const Project::File& used) {
  const std::set<std::string>& included = user.references.included;
  const auto found = included.contains(used.name) ? included.find(used.name)
                                                  : std::ranges::find(included, lower(used.name), lower);
  return found == included.end() ? "" : *found;
}

bool refers_to(const Project::File& user, const Project::File& used, const Language& language) {
  const References& named = user.references;
  if (!spelling_in(user, used).empty()) return true;
  if (has_modules(language)) {
    if (used.language == &language) return named.imported.contains(module_name(used.stored.name, language));
    return contains(language.project.settings, used.name) ||
           (named.quoted.contains(used.name) && named.imported.contains(used.stem));
  }
  // As in #include <list.h>.
  if (used.is_header)
    return contains(language.headers, extension_of(used.name)) && named.words.contains(used.stem);
  if (used.language != &language) return false;
  // A type is found by its name, and a header's functions are in the source of the same name.
  if (!language.entry.types.empty()) return named.words.contains(used.stem);
  return user.is_header && lower(user.stem) == lower(used.stem) && !used.is_entry;
}

}  // namespace

std::size_t Project::add(StoredFile file, const std::string& encoding) {
  const SourceFile source{file.name, read_text(file.location, kMaxSourceBytes, encoding)};
  if (is_binary(source.text)) throw InputError("a binary file, not source code");
  File added{.stored = std::move(file), .language = languages_.of(source), .hash = hash_of(source.text)};
  const Language* grammar = added.language == nullptr ? languages_.with_header(source.name) : added.language;
  if (grammar != nullptr) {
    added.is_header = added.language == nullptr;
    if (trim(source.text).empty() && !added.is_header &&
        !contains(grammar->entry.folder_modules, fs::path(source.name).stem().native()))
      throw InputError("the file is empty");
    added.is_entry = !added.is_header && has_entry_point(source, *grammar);
    added.is_test = looks_like_test(source.name, *grammar);
    added.references = references_in(source, *grammar);
  }
  files_.push_back(std::move(added));
  rename(files_.size() - 1, source.name);
  return files_.size() - 1;
}

void Project::rename(std::size_t index, const std::string& name) {
  files_[index].stored.name = name;
  files_[index].name = fs::path(name).filename();
  files_[index].stem = fs::path(name).stem();
}

void Project::admit_headers(const HandInRules& rules) {
  const bool has_answer = std::ranges::any_of(files_, [](const File& file) {
    return file.language != nullptr && !file.is_header && !file.is_test && !file.is_entry;
  });
  std::set<std::size_t> expected;
  for (const auto& [path, package] : rules.layout)
    std::ranges::copy(namesakes_of(path), std::inserter(expected, expected.end()));
  const auto is_source = [&](std::size_t i) { return !files_[i].is_header; };
  if (std::ranges::any_of(expected, is_source)) return;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (files_[i].is_header && files_[i].language == nullptr && (!has_answer || expected.contains(i)))
      files_[i].language = language_taking_header(files_[i].name, rules, registry_);
  }
}

std::vector<std::size_t> Project::namesakes_of(const std::string& path) const {
  std::vector<std::size_t> namesakes;
  std::size_t best = 1;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const std::size_t likeness = common_ending(files_[i].stored.name, path);
    if (likeness > best) namesakes.clear();
    if (likeness >= best) namesakes.push_back(i);
    best = std::max(best, likeness);
  }
  return namesakes;
}

std::vector<std::size_t> Project::layout_starts(const HandInRules& rules) const {
  for (const auto& [path, package] : rules.layout) {
    std::vector<std::size_t> starts = namesakes_of(path);
    std::erase_if(
        starts, [&](std::size_t i) { return files_[i].language == nullptr || files_[i].stem == "__init__"; });
    if (!starts.empty()) return starts;
  }
  return {};
}

bool Project::matches_layout(std::size_t index, const HandInRules& rules) const {
  return std::ranges::count(layout_starts(rules), index) > 0;
}

std::set<std::size_t> Project::with_layout(std::size_t start, const HandInRules& rules) const {
  std::set<std::size_t> chosen{start};
  for (const auto& [path, package] : rules.layout) {
    const std::vector<std::size_t> namesakes = namesakes_of(path);
    if (!namesakes.empty())
      chosen.insert(std::ranges::max(namesakes, {}, [&](std::size_t i) {
        return std::pair(i == start, nearness(files_[start], files_[i]));
      }));
  }
  return closure(std::move(chosen), start);
}

bool Project::can_start(std::size_t index, const HandInRules& rules) const {
  const File& file = files_[index];
  if (file.language == nullptr) return false;
  if (contains(rules.part_languages, file.language->id)) {
    // The student's build finds the sources that have no entry point.
    const auto is_like_it = [&](const File& other) { return other.language == file.language; };
    if (rules.takes_all_files) return &*std::ranges::find_if(files_, is_like_it) == &file || file.is_entry;
    return layout_starts(rules).empty() ? file.stem != "__init__" : matches_layout(index, rules);
  }
  // A script needs no mark, and one that it has is not a function.
  const std::string& marker = file.language->entry.marker;
  return file.is_entry || (!contains(marker, "(") && (marker.empty() || has_modules(*file.language)) &&
                           file.stem != "__init__");
}

std::vector<std::size_t> Project::users_of(std::size_t index) const {
  const File& used = files_[index];
  if (used.language == nullptr) return {};
  const std::string module = module_name(used.stored.name, *used.language);
  std::vector<std::size_t> users;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const File& user = files_[i];
    const bool imports = user.language == used.language && user.references.imported.contains(module);
    if (i != index && (!user.is_test || used.is_test) && (imports || !spelling_in(user, used).empty()))
      users.push_back(i);
  }
  return users;
}

bool Project::is_likely_start(std::size_t index) const {
  return can_start(index) && !files_[index].is_test && users_of(index).empty();
}

std::set<std::size_t> Project::closure(std::set<std::size_t> chosen, std::size_t start) const {
  const Language& language = *files_[start].language;
  for (std::vector<std::size_t> waiting(chosen.begin(), chosen.end()); !waiting.empty();) {
    const File& user = files_[waiting.back()];
    waiting.pop_back();
    // Of files with one name, such as a backup's, only the nearest is meant. Modules can each be.
    std::map<std::string, std::size_t> meant;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const File& used = files_[i];
      if (!refers_to(user, used, language)) continue;
      std::size_t& best =
          meant.emplace(has_modules(language) ? used.stored.name : used.name, i).first->second;
      if (nearness(user, used) > nearness(user, files_[best])) best = i;
    }
    for (const auto& [name, i] : meant) {
      if (chosen.insert(i).second) waiting.push_back(i);
    }
  }
  return chosen;
}

std::set<std::size_t> Project::beside(std::size_t start,
                                      const std::function<bool(std::size_t)>& belongs) const {
  const File& main = files_[start];
  if (has_modules(*main.language)) return needed_by(start);
  std::vector<const File*> other_starts;
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (i != start && is_likely_start(i)) other_starts.push_back(&files_[i]);
  }
  std::set<std::size_t> chosen{start};
  for (std::size_t i = 0; i < files_.size(); ++i) {
    const File& file = files_[i];
    const bool is_header = file.is_header && contains(main.language->headers, extension_of(file.name));
    const bool is_helper =
        file.language == main.language && !file.is_entry && (!file.is_test || main.is_test) && belongs(i);
    const auto is_nearer = [&](const File* other) {
      return shared_folders(*other, file) > shared_folders(main, file);
    };
    if ((is_header || is_helper) && std::ranges::none_of(other_starts, is_nearer)) chosen.insert(i);
  }
  return closure(std::move(chosen), start);
}

std::set<std::size_t> Project::with_all_sources(std::set<std::size_t> chosen, std::size_t start,
                                                const std::function<bool(std::size_t)>& belongs) const {
  for (std::size_t i = 0; i < files_.size(); ++i) {
    if (files_[i].language == files_[start].language && belongs(i)) chosen.insert(i);
  }
  return closure(std::move(chosen), start);
}

std::set<std::size_t> Project::with_named_files(std::set<std::size_t> chosen, std::size_t start) const {
  const Language& language = *files_[start].language;
  for (const std::size_t user : std::set(chosen)) {
    const References& named = files_[user].references;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const File& file = files_[i];
      const bool may_be_loaded =
          file.language == &language && has_modules(language) && named.quoted.contains(file.stem);
      if (may_be_loaded || (file.language == nullptr && named.quoted.contains(file.name))) chosen.insert(i);
    }
  }
  return closure(std::move(chosen), start);
}

Candidate Project::candidate_of(const std::set<std::size_t>& chosen, std::size_t start) const {
  Candidate candidate{
      {files_[start].stored}, files_[start].language->id, !files_[start].is_test && users_of(start).empty()};
  for (const std::size_t i : chosen) {
    if (i == start) continue;
    const File& file = files_[i];
    std::set<std::string> spellings;
    for (const std::size_t user : chosen) spellings.insert(spelling_in(files_[user], file));
    spellings.erase("");
    if (spellings.empty()) spellings.insert(file.name);
    for (const std::string& spelling : spellings) {
      if (spelling != file.name && std::ranges::count(files_, spelling, &File::name) > 0) continue;
      if (spelling != file.name)
        candidate.remark = fmt::format(
            "{} is included as {}, which works only where letter case is ignored; it was renamed to match",
            file.stored.name, spelling);
      candidate.files.push_back(
          {fs::path(file.stored.name).replace_filename(spelling), file.stored.location});
    }
  }
  return candidate;
}

std::vector<Candidate> Project::candidates_from(std::size_t start,
                                                const std::function<bool(std::size_t)>& belongs,
                                                const HandInRules& rules) const {
  const bool is_expected = matches_layout(start, rules);
  const std::set<std::size_t> needed = is_expected ? with_layout(start, rules) : needed_by(start);
  std::set<std::size_t> whole = beside(start, belongs);
  whole.insert(needed.begin(), needed.end());
  // A program may prefer a file of the student's own trials to standard input, so data is not offered at
  // first.
  std::vector choices{whole, needed, with_named_files(whole, start), with_named_files(needed, start)};
  // Where types are found by their names, the reference's files lead to all that is needed.
  if (is_expected && !files_[start].language->entry.types.empty()) std::swap(choices[0], choices[1]);
  // What the problem's own code or a Makefile refers to cannot be seen from here.
  const bool is_part = contains(rules.part_languages, files_[start].language->id);
  if (is_part) choices.push_back(with_all_sources(whole, start, belongs));
  if (rules.takes_all_files) {
    choices = {{}, choices.back()};
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (belongs(i)) choices[0].insert(i);
    }
  }
  std::vector<std::set<std::size_t>> seen;
  std::vector<Candidate> candidates;
  for (std::set<std::size_t>& chosen : choices) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (belongs(i) && matches_any(rules.files, files_[i].name)) chosen.insert(i);
    }
    if (std::ranges::count(seen, chosen) > 0) continue;
    Candidate& candidate = candidates.emplace_back(candidate_of(seen.emplace_back(chosen), start));
    candidate.rules = rules;
    candidate.is_likely =
        is_expected || rules.takes_all_files || (candidate.is_likely && (is_part || can_start(start)));
  }
  return candidates;
}

}  // namespace grader
