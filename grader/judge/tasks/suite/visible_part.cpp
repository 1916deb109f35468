#include "judge/tasks/suite/visible_part.h"

#include <algorithm>
#include <map>

#include "core/strings.h"
#include "io/files.h"
#include "language/references.h"
#include "language/tokens.h"

namespace grader {

namespace {

class VisiblePart {
 public:
  VisiblePart(const SuiteSource& source, const CaseCode& visible, const CaseCode& hidden)
      : source_(source), visible_(visible.definitions), files_(source.files.size()) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
      File& file = files_[i];
      const auto holds = [&](const CaseCode& cases) {
        return cases.files.contains(source.files[i].name) ||
               std::ranges::count(cases.definitions, i, &DeclarationId::first) > 0;
      };
      file.has_visible_case = holds(visible);
      file.has_hidden_case = holds(hidden);
      for (const Declaration& each : source.declarations[i]) {
        const std::size_t end = each.kind == Declaration::Kind::scope ? each.body_begin : each.end;
        file.pieces.push_back({references_in({"", source.files[i].text.substr(each.begin, end - each.begin)},
                                             source.language)});
      }
    }
    for (const std::set<DeclarationId>* cases : {&visible.definitions, &hidden.definitions}) {
      for (const auto& [file, index] : *cases) {
        for (auto at = source.declarations[file][index].parent; at;
             at = source.declarations[file][*at].parent)
          (cases == &visible.definitions ? files_[file].pieces[*at].holds_visible_case
                                         : files_[file].pieces[*at].holds_hidden_case) = true;
      }
    }
    for (const DeclarationId& id : hidden.definitions) remove(id);
  }

  std::vector<SourceFile> files() {
    while (remove_unused_declarations() || remove_unused_files()) continue;
    std::vector<SourceFile> kept;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (!files_[i].is_removed) kept.emplace_back(source_.files[i]).text = text_of(i);
    }
    return kept;
  }

 private:
  /// One declaration, without its members.
  struct Piece {
    References mentions;
    bool holds_visible_case = false;
    bool holds_hidden_case = false;
    bool is_removed = false;
  };

  struct File {
    std::vector<Piece> pieces;
    bool has_visible_case = false;
    bool has_hidden_case = false;
    bool is_removed = false;
  };

  void remove(DeclarationId id) {
    const std::vector<Declaration>& all = source_.declarations[id.first];
    for (std::size_t i = id.second; i < all.size() && all[i].begin < all[id.second].end; ++i)
      files_[id.first].pieces[i].is_removed = true;
  }

  /// Whether a piece that is removed, or one that is kept, mentions the name without declaring it.
  bool is_mentioned(const std::string& name, bool by_removed) const {
    for (std::size_t file = 0; file < files_.size(); ++file) {
      for (std::size_t i = 0; i < files_[file].pieces.size(); ++i) {
        const Piece& piece = files_[file].pieces[i];
        if (piece.is_removed == by_removed && piece.mentions.words.contains(name) &&
            (by_removed || is_import({file, i}) || !contains(source_.at({file, i}).names, name)))
          return true;
      }
    }
    return false;
  }

  bool is_import(DeclarationId id) const {
    return source_.at(id).kind == Declaration::Kind::statement &&
           files_[id.first].pieces[id.second].mentions.words.contains("import");
  }

  bool is_only_for_hidden_cases(DeclarationId id) const {
    const Declaration& declaration = source_.at(id);
    const File& file = files_[id.first];
    const Piece& piece = file.pieces[id.second];
    if (piece.is_removed || piece.holds_visible_case || visible_.contains(id) ||
        (file.has_visible_case && !file.has_hidden_case))
      return false;
    // A student's code may call the members of a helper class, such as a fake, though no test does.
    if (declaration.parent && !file.pieces[*declaration.parent].holds_hidden_case) return false;
    const auto is_needed = [&](const std::string& name) {
      if (!is_import(id)) return is_mentioned(name, false);
      for (std::size_t i = 0; i < file.pieces.size(); ++i) {
        if (!file.pieces[i].is_removed && !is_import({id.first, i}) &&
            file.pieces[i].mentions.words.contains(name))
          return true;
      }
      // A helper may import a name only to pass it on.
      return !file.has_hidden_case;
    };
    const auto was_used = [&](const std::string& name) {
      return piece.holds_hidden_case || is_mentioned(name, true);
    };
    return std::ranges::any_of(declaration.names, was_used) &&
           std::ranges::none_of(declaration.names, is_needed);
  }

  bool remove_unused_declarations() {
    bool has_removed = false;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      for (std::size_t i = 0; i < files_[file].pieces.size(); ++i) {
        if (!is_only_for_hidden_cases({file, i})) continue;
        remove({file, i});
        has_removed = true;
      }
    }
    return has_removed;
  }

  /// 2 if the removed or the kept code of other files names the file, 1 if it names only its folder or its
  /// kind, and else 0.
  int closest_mention(std::size_t index, bool by_removed) const {
    const fs::path path = source_.files[index].name;
    const bool is_source = source_.language.has_file(path);
    const std::string stem = module_name(path, source_.language);
    int closest = 0;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      // A source and its header do not vouch for each other.
      if (file == index || (is_source && fs::path(source_.files[file].name).stem() == path.stem())) continue;
      for (const Piece& piece : files_[file].pieces) {
        if (piece.is_removed != by_removed) continue;
        const References& named = piece.mentions;
        if (named.quoted.contains(path.filename()) || (is_source ? named.words : named.quoted).contains(stem))
          return 2;
        const bool names_kind =
            named.quoted.contains(path.extension()) || named.quoted.contains("*" + path.extension().native());
        if (!is_source && (names_kind || named.words.contains(path.parent_path().filename()))) closest = 1;
      }
    }
    return closest;
  }

  bool remove_unused_files() {
    bool has_removed = false;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      File& file = files_[i];
      if (file.is_removed || file.has_visible_case) continue;
      if (closest_mention(i, false) >= (file.has_hidden_case ? 2 : closest_mention(i, true))) continue;
      has_removed = file.is_removed = true;
      for (Piece& piece : file.pieces) piece.is_removed = true;
    }
    return has_removed;
  }

  std::string text_of(std::size_t file) const {
    const std::string& text = source_.files[file].text;
    const Syntax& syntax = source_.language.syntax;
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < files_[file].pieces.size(); ++i) {
      const Declaration& each = source_.at({file, i});
      if (!files_[file].pieces[i].is_removed) continue;
      // A main that runs the cases by their names must still find them.
      const bool is_still_called = each.kind == Declaration::Kind::function && !each.parent &&
                                   !syntax.is_indented && !each.names.empty() &&
                                   !text.substr(each.begin).starts_with(each.names[0]) &&
                                   is_mentioned(each.names[0], false);
      edits.push_back(is_still_called ? Edit{each.body_begin, each.body_end}
                                      : Edit{each.begin, each.end, syntax.is_indented ? "pass" : ""});
    }
    if (edits.empty()) return text;
    // Comments may speak of what was taken out.
    const std::string rest = edited(text, edits);
    edits.clear();
    std::size_t done = 0;
    const auto drop_comments_until = [&](std::size_t end) {
      const std::string_view gap = std::string_view(rest).substr(done, end - done);
      const std::size_t first = gap.find_first_not_of(" \t\n");
      if (first != std::string_view::npos)
        edits.push_back({done + first, done + gap.find_last_not_of(" \t\n") + 1, " "});
    };
    for (const Token& token : tokenize(rest, syntax)) {
      drop_comments_until(token.text.data() - rest.data());
      done = token.text.data() - rest.data() + token.text.size();
    }
    drop_comments_until(rest.size());
    return edited(rest, edits);
  }

  const SuiteSource& source_;
  const std::set<DeclarationId>& visible_;
  std::vector<File> files_;
};

}  // namespace

std::vector<SourceFile> visible_part_of(const SuiteSource& source, const CaseCode& visible,
                                        const CaseCode& hidden) {
  return VisiblePart(source, visible, hidden).files();
}

}  // namespace grader
