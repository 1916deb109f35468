

#include "plugin/project.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/strings.h"
#include "core/submission.h"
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
  if (source.text.find('\0') != std::string::npos) throw InputError("a binary file, not source code");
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

void Project::admit_headers(const Parts& parts) {
  const auto is_answer = [](const File& file) {
    return file.language != nullptr && !file.is_header && !file.is_test && !file.is_entry;
  };
  if (std::ranges::any_of(files_, is_answer)) return;
  for (File& file : files_) {
    if (file.is_header && file.language == nullptr)
      file.language = parts.language_with_header(file.name, registry_);
  }
}

bool Project::can_start(std::size_t index, const Parts& parts) const {
  const File& file = files_[index];
  if (file.language == nullptr) return false;
  if (contains(parts.languages, file.language->id)) return file.stem != "__init__";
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

Reading Project::reading_of(const std::set<std::size_t>& chosen, std::size_t start) const {
  Reading reading{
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
        reading.remark = fmt::format(
            "{} is included as {}, which works only where letter case is ignored; it was renamed to match",
            file.stored.name, spelling);
      reading.files.push_back({fs::path(file.stored.name).replace_filename(spelling), file.stored.location});
    }
  }
  return reading;
}

std::vector<Reading> Project::readings_from(std::size_t start,
                                            const std::function<bool(std::size_t)>& belongs,
                                            const Parts& parts) const {
  const std::set<std::size_t> whole = beside(start, belongs);
  const std::set<std::size_t> needed = needed_by(start);
  // A program may prefer a file of the student's own trials to standard input, so data is not offered at
  // first.
  std::vector choices{whole, needed, with_named_files(whole, start), with_named_files(needed, start)};
  // What the problem's own code or a Makefile refers to cannot be seen from here.
  const bool is_part = contains(parts.languages, files_[start].language->id);
  if (is_part) choices.push_back(with_all_sources(whole, start, belongs));
  std::vector<std::set<std::size_t>> seen;
  std::vector<Reading> readings;
  for (std::set<std::size_t>& chosen : choices) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (belongs(i) && matches_any(parts.files, files_[i].name)) chosen.insert(i);
    }
    if (std::ranges::count(seen, chosen) > 0) continue;
    Reading& reading = readings.emplace_back(reading_of(seen.emplace_back(chosen), start));
    reading.parts = parts;
    reading.is_likely &= is_part || can_start(start);
  }
  return readings;
}

}  // namespace grader
