#include "course/selection.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "course/problem_names.h"
#include "io/hash.h"
#include "io/text.h"
#include "language/entry_point.h"

namespace grader {
namespace {

using Kind = DownloadEntry::Kind;

/// What matters of a source or header, without its text.
struct Code {
  std::size_t index = 0;
  StoredFile file;
  /// Null for a header.
  const Language* language = nullptr;
  std::string hash;
  bool starts_program = false;
  /// Indexes of the problems that its name points to.
  std::vector<std::size_t> problems;
};

using Codes = std::vector<const Code*>;

std::string names_of(const Codes& codes) {
  Strings names;
  for (const Code* code : codes) {
    if (names.size() < 6) names.push_back(code->file.name);
  }
  return join(names, ", ") + (codes.size() > names.size() ? ", ..." : "");
}

class Selector {
 public:
  Selector(const Attempt& attempt, const Assignment& assignment, const Registry& registry)
      : attempt_(attempt), assignment_(assignment), registry_(registry) {
    result_.reasons.resize(attempt.files.size());
    for (std::size_t i = 0; i < attempt.files.size(); ++i) inspect(i);
    drop_incidental_files();
    for (Code& code : codes_) settle(code);
  }

  AttemptSelections select() {
    for (std::size_t i = 0; i < assignment_.problems.size(); ++i) result_.problems.push_back(select_for(i));
    for (const Code& code : codes_) {
      if (!result_.reasons[code.index].empty()) continue;
      result_.reasons[code.index] =
          code.starts_program ? "its name fits no problem of the assignment" : "not part of a graded program";
      if (code.language != nullptr) result_.doubtful.push_back(code.file.name);
    }
    return std::move(result_);
  }

 private:
  void inspect(std::size_t index) {
    const HandedFile& file = attempt_.files[index];
    const std::string name = clean_source_name(file.claim.name, registry_);
    Code code{index, {name, file.entry->location}, registry_.language_of(name)};
    std::string& reason = result_.reasons[index];
    if (file.entry->kind == Kind::other || (file.entry->kind == Kind::text && extension_of(name) == ".txt")) {
      reason = "not source code in a known language";
      for (const std::size_t problem : problems_named(file.claim, assignment_, registry_))
        named_but_not_code_[problem] = index;
      const std::string text = file.entry->kind == Kind::text ? read_or_empty(file.entry->location) : "";
      const bool looks_like_code = contains(text, "(") && contains_any(text, {";\n", ";\r", "print(", " = "});
      if (looks_like_code || extension_of(name) == ".ipynb") result_.doubtful.push_back(name);
      return;
    }
    try {
      if (file.entry->kind == Kind::refused) throw InputError(file.entry->reason);
      const SourceFile source{name,
                              read_text(code.file.location, kMaxSourceBytes, assignment_.inputs.encoding)};
      if (source.text.find('\0') != std::string::npos) throw InputError("a binary file, not source code");
      if (trim(source.text).empty() && !name.ends_with("__init__.py")) throw InputError("the file is empty");
      code.hash = hash_of(source.text);
      code.starts_program = code.language != nullptr && has_entry_point(source, *code.language);
      code.problems = problems_named(file.claim, assignment_, registry_);
      note_references(source, code.language);
      codes_.push_back(std::move(code));
    } catch (const InputError& error) {
      reason = printable(error.what());
      result_.doubtful.push_back(fmt::format("{} ({})", file.claim.name, reason));
    }
  }

  /// Such as the scripts of generated documentation: those that are named for no problem, beside other code.
  void drop_incidental_files() {
    const auto is_incidental = [](const Code& code) {
      return code.language != nullptr && code.language->incidental;
    };
    if (std::ranges::all_of(
            codes_, [&](const Code& code) { return code.language == nullptr || is_incidental(code); }))
      return;
    std::erase_if(codes_, [&](const Code& code) {
      const bool dropped = is_incidental(code) && code.problems.empty();
      if (dropped) result_.reasons[code.index] = "not part of a graded program";
      return dropped;
    });
  }

  /// Notes the other files that this one includes or imports.
  void note_references(const SourceFile& source, const Language* language) {
    if (attempt_.files.size() > kMaxSourceFiles) return;
    for (const HandedFile& other : attempt_.files) {
      const fs::path name = fs::path(other.claim.name).filename();
      if (!other.claim.earlier_name.empty() && contains(source.text, name.native())) referenced_.insert(name);
    }
    if (language == nullptr) return;
    for (const std::string& name : imported_names(source, *language)) referenced_.insert(name);
  }

  void settle(Code& code) {
    // Canvas renames a second upload of grid.h to grid-1.h, and then nothing finds it.
    const std::string& earlier = attempt_.files[code.index].claim.earlier_name;
    const auto has_that_name = [&](const Code& other) { return other.file.name == earlier; };
    if (!earlier.empty() && !referenced_.contains(code.file.name) &&
        std::ranges::none_of(codes_, has_that_name)) {
      code.file.name = clean_source_name(earlier, registry_);
    }
    // A script needs no mark: any that no other file imports can be the program.
    if (code.language != nullptr && !code.language->entry.imports.empty()) {
      const fs::path name = code.file.name;
      code.starts_program = !referenced_.contains(name.stem()) && name.stem() != "__init__";
    }
  }

  /// The programs that could answer the problem, identical copies counting once.
  Codes rivals_for(std::size_t problem, bool by_name) const {
    Codes named;
    for (const Code& code : codes_) {
      if (code.language != nullptr && (!by_name || std::ranges::count(code.problems, problem) > 0))
        named.push_back(&code);
    }
    // With no entry point at all, the compiler will say so.
    if (std::ranges::any_of(named, &Code::starts_program))
      std::erase_if(named, [](const Code* code) { return !code->starts_program; });
    std::set<std::string> seen;
    std::erase_if(named, [&](const Code* code) { return !seen.insert(code->hash).second; });
    return named;
  }

  Selection select_for(std::size_t index) {
    const AssignedProblem& problem = assignment_.problems[index];
    Selection selection;
    Codes rivals = rivals_for(index, true);
    if (assignment_.problems.size() == 1) {
      const Codes all = rivals_for(index, false);
      const bool named_well = !rivals.empty() && rivals[0]->starts_program;
      if (named_well && all.size() > rivals.size())
        selection.remark =
            Note{.text = fmt::format("{} was chosen by its name, among {}", names_of(rivals), names_of(all))};
      if (rivals.empty() && all.size() == 1 && !problem.file_patterns.empty()) {
        selection.remark = Note{.text = fmt::format("{} is not named {}; it was graded as the only program",
                                                    names_of(all), join(problem.file_patterns, " or "))};
      }
      if (!named_well) rivals = all;
    }
    if (rivals.empty() && named_but_not_code_.contains(index)) {
      const std::string& name = attempt_.files[named_but_not_code_[index]].claim.name;
      selection.obstacle =
          Note{Note::Level::blocking, name + " is not source code in a known language", kSettleByOverride};
    }
    if (rivals.empty()) return selection;

    const Code& main = *rivals[0];
    selection.language = allowed_language(main.file.name, problem, registry_);
    const std::string& recorded = attempt_.files[main.index].claim.language;
    if (contains(problem.languages.empty() ? registry_.submission_languages() : problem.languages, recorded))
      selection.language = recorded;
    if (rivals.size() > 1)
      return blocked(rivals, "it is unclear which program to grade: " + names_of(rivals));
    if (main.problems.size() > 1)
      return blocked(rivals, fmt::format("the name of {} fits several problems", main.file.name));
    if (selection.language.empty()) {
      return blocked(rivals, fmt::format("{} is not in an allowed language ({})", main.file.name,
                                         join(problem.languages, ", ")));
    }
    add_program(main, index, selection);
    return selection;
  }

  Selection blocked(const Codes& codes, const std::string& text) {
    for (const Code* code : codes) result_.reasons[code->index] = text;
    return {.obstacle = Note{Note::Level::blocking, text, kSettleByOverride}};
  }

  /// The main file, with the headers and the helpers that are not another program's.
  void add_program(const Code& main, std::size_t problem, Selection& selection) {
    const auto shared_folders = [](const Code& a, const Code& b) {
      const fs::path x = fs::path(a.file.name).parent_path();
      const fs::path y = fs::path(b.file.name).parent_path();
      return std::distance(x.begin(), std::mismatch(x.begin(), x.end(), y.begin(), y.end()).first);
    };
    selection.files.push_back(main.file);
    result_.reasons[main.index] = "its attempt is not the one that counts";
    for (const Code& code : codes_) {
      if (&code == &main) continue;
      if (code.hash == main.hash) result_.reasons[code.index] = "a copy of " + main.file.name;
      const bool header = contains(main.language->headers, extension_of(code.file.name));
      const bool helper = code.language == main.language && !code.starts_program && code.hash != main.hash;
      const bool for_another =
          !code.problems.empty() && std::ranges::count(code.problems, problem) == 0 && !header;
      const bool nearer_another = std::ranges::any_of(codes_, [&](const Code& other) {
        return other.starts_program && shared_folders(other, code) > shared_folders(main, code);
      });
      if ((!header && !helper) || for_another || nearer_another) continue;
      selection.files.push_back(code.file);
      result_.reasons[code.index] = result_.reasons[main.index];
    }
  }

  const Attempt& attempt_;
  const Assignment& assignment_;
  const Registry& registry_;
  std::vector<Code> codes_;
  std::set<std::string> referenced_;
  /// For a problem, a file such as a PDF that bears its name.
  std::map<std::size_t, std::size_t> named_but_not_code_;
  AttemptSelections result_;
};

}  // namespace

AttemptSelections select_files(const Attempt& attempt, const Assignment& assignment,
                               const Registry& registry) {
  const auto is_text = [](const HandedFile& file) { return file.entry->kind == Kind::text; };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(attempt.files, is_text));
  if (count <= 3 * kMaxSourceFiles) return Selector(attempt, assignment, registry).select();
  const std::string text =
      fmt::format("{} source files are too many to choose from; the limit is {}", count, 3 * kMaxSourceFiles);
  const Selection blocked{.obstacle = Note{Note::Level::blocking, text, kSettleByOverride}};
  return {std::vector(assignment.problems.size(), blocked), {}, Strings(attempt.files.size(), text)};
}

Submission load_submission(const std::vector<StoredFile>& files, const SourceOptions& options,
                           const Registry& registry) {
  std::vector<SourceFile> sources;
  for (const StoredFile& file : files) {
    sources.push_back({file.name, read_file(file.location, kMaxSourceBytes)});
    if (sources.size() > kMaxSourceFiles) break;  // refused below
  }
  drop_common_folders(sources);
  return make_submission(std::move(sources), options, registry);
}

std::string allowed_language(const std::string& file_name, const AssignedProblem& problem,
                             const Registry& registry) {
  const Language* usual = registry.language_of(file_name);
  if (usual != nullptr && (problem.languages.empty() || contains(problem.languages, usual->id)))
    return usual->id;
  for (const std::string& id : problem.languages) {
    if (contains(registry.languages.at(id).extensions, extension_of(file_name))) return id;
  }
  return "";
}

}  // namespace grader
