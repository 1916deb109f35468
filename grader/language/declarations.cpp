#include "language/declarations.h"

#include <algorithm>
#include <span>

#include "language/tokens.h"

namespace grader {

namespace {

class DeclarationReader {
 public:
  DeclarationReader(std::string_view source, const Syntax& syntax)
      : source_(source), tokens_(tokenize(source, syntax)), is_indented_(syntax.is_indented) {}

  std::vector<Declaration> read() {
    read_members(0, tokens_.size(), std::nullopt, 0);
    return std::move(found_);
  }

 private:
  static constexpr int kMaxScopeDepth = 16;

  /// Where a declaration lies among the tokens. `end` is past its last one.
  struct Extent {
    Declaration::Kind kind = Declaration::Kind::statement;
    std::size_t end = 0;
    /// Its opening brace or colon, and the token after the last of its body.
    std::size_t opening = 0;
    std::size_t closing = 0;
  };

  /// Empty past either end.
  std::string_view at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  bool is_word(std::size_t i) const { return i < tokens_.size() && tokens_[i].kind == Token::Kind::word; }
  std::size_t begin_of(std::size_t i) const { return tokens_[i].text.data() - source_.data(); }
  std::size_t end_of(std::size_t i) const { return begin_of(i) + tokens_[i].text.size(); }
  int last_line_of(std::size_t i) const {
    return tokens_[i].line + static_cast<int>(std::ranges::count(at(i), '\n'));
  }
  std::size_t column_of(std::size_t i) const { return begin_of(i) - (source_.rfind('\n', begin_of(i)) + 1); }

  /// The next token, or for an opening bracket the one after its closing bracket.
  std::size_t after(std::size_t i) const {
    int depth = 0;
    do {
      if (at(i).size() == 1)
        depth += static_cast<int>(contains("([{", at(i))) - static_cast<int>(contains(")]}", at(i)));
    } while (++i < tokens_.size() && depth > 0);
    return i;
  }

  /// A line goes on within brackets, and after a backslash.
  std::size_t end_of_line(std::size_t i, bool heeds_brackets) const {
    do {
      i = heeds_brackets ? after(i) : i + 1;
    } while (i < tokens_.size() && (tokens_[i].line == last_line_of(i - 1) || at(i - 1) == "\\"));
    return i;
  }

  std::size_t past_annotations(std::size_t i) const {
    while (at(i) == "@" && at(i + 1) != "interface") {
      if (is_indented_) {
        i = end_of_line(i, true);
        continue;
      }
      for (i += 2; at(i) == ".";) i += 2;
      if (at(i) == "(") i = after(i);
    }
    return i;
  }

  Extent indented_extent(std::size_t first, std::size_t limit) const {
    const std::size_t start = std::min(past_annotations(first), limit - 1);
    const auto goes_on = [&](std::size_t i) {
      return column_of(i) > column_of(first) ||
             (column_of(i) == column_of(first) &&
              contains(Strings{"else", "elif", "except", "finally"}, at(i)));
    };
    Extent extent{.end = end_of_line(start, true), .opening = start};
    while (extent.end < limit && goes_on(extent.end)) extent.end = end_of_line(extent.end, true);
    extent.closing = extent.end = std::min(extent.end, limit);
    while (extent.opening < extent.end && at(extent.opening) != ":") extent.opening = after(extent.opening);
    if (extent.opening >= extent.end) return extent;
    if (at(start) == "class") extent.kind = Declaration::Kind::scope;
    if (at(start) == "def" || at(start + 1) == "def") extent.kind = Declaration::Kind::function;
    return extent;
  }

  static bool opens_scope(std::string_view word) {
    return contains(Strings{"class", "struct", "namespace", "interface", "extern"}, word);
  }

  Extent braced_extent(std::size_t first, std::size_t limit) const {
    if (at(first) == "#") return {.end = std::min(end_of_line(first, false), limit)};
    if (at(first + 1) == ":" && at(first + 2) != ":")
      return {.end = std::min(first + 2, limit)};  // as in public:
    const std::size_t start = past_annotations(first);
    std::optional<Declaration::Kind> kind;
    bool has_value = false;
    for (std::size_t i = start; i < limit; i = after(i)) {
      if (at(i) == ";") return {.end = i + 1};
      has_value |= at(i) == "=" && at(i - 1) != "operator" && at(i - 2) != "operator";
      if (opens_scope(at(i))) kind = Declaration::Kind::scope;
      if (at(i) == "(") kind = Declaration::Kind::function;
      if (at(i) != "{" || has_value) continue;
      const std::size_t end = std::min(after(i), limit);
      // Java's initialisers have no heading.
      if (i == start || at(i - 1) == "static") kind = Declaration::Kind::function;
      if (kind || at(start) == "enum" || at(i - 2) == "enum")
        return {kind.value_or(Declaration::Kind::statement), end < limit && at(end) == ";" ? end + 1 : end, i,
                end - 1};
    }
    return {.end = limit};
  }

  Strings imported_names(std::size_t start, std::size_t end) const {
    Strings names;
    bool is_past_keyword = false;
    for (std::size_t i = start; i < end; ++i) {
      if (at(i) == "*") return {};
      // Python binds the first part of a dotted name, and Java the last.
      if (is_past_keyword && is_word(i) && at(is_indented_ ? i - 1 : i + 1) != "." && at(i) != "as" &&
          at(i) != "static")
        names.emplace_back(at(i));
      is_past_keyword |= at(i) == "import";
    }
    return names;
  }

  Strings names_in(std::size_t first, const Extent& extent) const {
    const std::size_t start = past_annotations(first);
    if (at(start) == "#") return at(start + 1) == "define" ? Strings{std::string(at(start + 2))} : Strings();
    if (at(start) == "import" || at(start) == "from") return imported_names(start, extent.end);
    if (contains(Strings{"using", "package", "for", "while", "if", "with", "try"}, at(start))) return {};
    const bool is_statement = extent.kind == Declaration::Kind::statement;
    if (is_statement && is_indented_) return is_word(start) ? Strings{std::string(at(start))} : Strings();
    // A macro such as INSTANTIATE_TEST_SUITE_P(Prefix, Class, ...) adds to its class.
    if (is_statement && at(start + 1) == "(")
      return is_word(start + 4) && at(start + 3) == "," ? Strings{std::string(at(start + 4))} : Strings();
    std::string name;
    for (std::size_t i = start; i < extent.end; i = after(i)) {
      if (extent.kind == Declaration::Kind::scope && opens_scope(at(i - 1)) && is_word(i))
        return {std::string(at(i))};
      if (at(i).size() == 1 && contains("(=[{;", at(i))) break;
      if (is_word(i)) name = at(i);
    }
    return name.empty() || extent.kind == Declaration::Kind::scope ? Strings() : Strings{name};
  }

  void read_members(std::size_t first, std::size_t limit, std::optional<std::size_t> parent, int depth) {
    while (first < limit) {
      const Extent extent = is_indented_ ? indented_extent(first, limit) : braced_extent(first, limit);
      Declaration& added = found_.emplace_back(Declaration{.kind = extent.kind,
                                                           .names = names_in(first, extent),
                                                           .begin = begin_of(first),
                                                           .end = end_of(extent.end - 1),
                                                           .first_line = tokens_[first].line,
                                                           .last_line = last_line_of(extent.end - 1),
                                                           .parent = parent});
      if (extent.kind != Declaration::Kind::statement) {
        added.body_begin = end_of(extent.opening);
        added.body_end = is_indented_ ? added.end : std::max(added.body_begin, begin_of(extent.closing));
      }
      if (extent.kind == Declaration::Kind::scope && depth < kMaxScopeDepth)
        read_members(extent.opening + 1, extent.closing, found_.size() - 1, depth + 1);
      first = extent.end;
    }
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  bool is_indented_;
  std::vector<Declaration> found_;
};

}  // namespace

std::vector<Declaration> declarations_in(std::string_view source, const Syntax& syntax) {
  return DeclarationReader(source, syntax).read();
}

std::string edited(std::string_view source, std::vector<Edit> edits) {
  std::ranges::stable_sort(edits, {}, &Edit::begin);
  std::string text;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    if (edit.begin < done) continue;
    text.append(source.substr(done, edit.begin - done)).append(edit.text);
    text.append(std::ranges::count(source.substr(edit.begin, edit.end - edit.begin), '\n'), '\n');
    done = edit.end;
  }
  return text.append(source.substr(done));
}

}  // namespace grader
