#include "author/mutants.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "language/tokens.h"

namespace grader {
namespace {

struct Change {
  /// Tokens, the last one excluded.
  std::size_t first = 0;
  std::size_t end = 0;
  std::string text;
};

/// Tokens, with the characters of an operator such as <= joined.
std::vector<Token> operators_joined(std::string_view source, const Syntax& syntax) {
  static const Strings operators =
      split_words("<= >= == != && || << >> <<= >>= ++ -- += -= *= /= -> => :: := === !==");
  std::vector<Token> tokens;
  for (const Token& token : tokenize(source, syntax)) {
    const bool touches = !tokens.empty() && tokens.back().text.end() == token.text.begin();
    const std::string_view both =
        touches ? std::string_view(tokens.back().text.begin(), token.text.end()) : "";
    if (contains(operators, both)) {
      tokens.back().text = both;
    } else {
      tokens.push_back(token);
    }
  }
  return tokens;
}

class ChangeFinder {
 public:
  ChangeFinder(const std::vector<Token>& tokens, const Syntax& syntax) : tokens_(tokens), syntax_(syntax) {}

  std::vector<Change> find() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (text(i) == "<") mark_angle_brackets(i);
      if (!brackets_.contains(i)) change_operator(i);
      if (tokens_[i].kind == Token::Kind::number) change_number(i);
      if (contains(syntax_.connectives, text(i))) change_connective(i);
      if (text(i) == "if") drop_condition(i);
      i += narrow_type(i);
    }
    return std::move(changes_);
  }

 private:
  std::string_view text(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  static int nesting(std::string_view token) {
    return contains(Strings{"(", "["}, token) ? 1 : -static_cast<int>(contains(Strings{")", "]"}, token));
  }

  /// As around a type's arguments or a header's name.
  void mark_angle_brackets(std::size_t first) {
    std::set<std::size_t> found;
    std::ptrdiff_t depth = 0;
    for (std::size_t i = first; i < tokens_.size() && tokens_[i].line == tokens_[first].line; ++i) {
      const bool is_bracket = contains(Strings{"<", ">", ">>"}, text(i));
      if (!is_bracket &&
          (contains(syntax_.connectives, text(i)) || contains(Strings{";", "(", ")", "?", "="}, text(i))))
        return;
      if (is_bracket) depth += text(i) == "<" ? 1 : -std::ssize(text(i));
      if (tokens_[i].kind == Token::Kind::symbol) found.insert(i);
      if (depth <= 0) return brackets_.merge(found);
    }
  }

  void change_operator(std::size_t i) {
    static const std::map<std::string_view, Strings> others{{"<", {"<=", ">"}},
                                                            {"<=", {"<", ">="}},
                                                            {">", {">=", "<"}},
                                                            {">=", {">", "<="}},
                                                            {"==", {"!=", "<=", ">="}},
                                                            {"!=", {"==", "<", ">"}},
                                                            {"===", {"!=="}},
                                                            {"!==", {"==="}},
                                                            {"+", {"-"}},
                                                            {"-", {"+"}},
                                                            {"+=", {"="}},
                                                            {"-=", {"+="}},
                                                            {"min", {"max"}},
                                                            {"max", {"min"}}};
    const auto found = others.find(text(i));
    for (const std::string& other : found == others.end() ? Strings() : found->second)
      changes_.push_back({i, i + 1, other});
  }

  void change_number(std::size_t i) {
    const std::optional<double> value = parse_number(replace_all(text(i), "'", ""));
    if (!value || *value > 1e15 || contains(text(i), ".")) return;
    const auto whole = static_cast<std::int64_t>(*value);
    changes_.push_back({i, i + 1, std::to_string(whole + 1)});
    if (whole > 0) changes_.push_back({i, i + 1, std::to_string(whole - 1)});
    if (whole >= 100) changes_.push_back({i, i + 1, std::to_string(whole / 10)});
  }

  /// The last token of the operand that lies beside token `i`, in the direction `step`.
  std::size_t far_end(std::size_t i, int step) const {
    static const Strings stops = split_words("; , ? : = { } if elif while return");
    for (int depth = 0; i + step < tokens_.size(); i += step) {
      const std::string_view next = text(i + step);
      if (depth == 0 && (contains(stops, next) || contains(syntax_.connectives, next))) break;
      if ((depth += step * nesting(next)) < 0) break;
    }
    return i;
  }

  void change_connective(std::size_t i) {
    changes_.push_back({far_end(i, -1), i + 1, ""});
    changes_.push_back({i, far_end(i, 1) + 1, ""});
    for (const std::string& other : syntax_.connectives) {
      if (other != text(i)) changes_.push_back({i, i + 1, other});
    }
  }

  void drop_condition(std::size_t i) {
    std::size_t end = i + 1;
    const bool enclosed = text(end) == "(";
    for (int depth = 0;
         end < tokens_.size() &&
         (depth > 0 || (enclosed ? end == i + 1 : !contains(Strings{":", "{", "else"}, text(end))));
         ++end)
      depth += nesting(text(end));
    if (end > i + 1 && end < tokens_.size()) changes_.push_back({i + 1, end, "(0 > 1)"});
  }

  /// Returns how many more tokens the type's name has.
  std::size_t narrow_type(std::size_t i) {
    for (const auto& [wide, narrow] : syntax_.narrower) {
      const Strings words = split_words(wide);
      std::size_t matched = 0;
      while (matched < words.size() && text(i + matched) == words[matched]) ++matched;
      if (matched == 0 || matched < words.size() || text(i + matched) == "main") continue;
      changes_.push_back({i, i + matched, narrow});
      return matched - 1;
    }
    return 0;
  }

  const std::vector<Token>& tokens_;
  const Syntax& syntax_;
  std::set<std::size_t> brackets_;
  std::vector<Change> changes_;
};

}  // namespace

namespace {

/// With one type in place of another throughout, as a student would write it: a single declaration that is
/// changed often does not compile, or no longer fits its format string.
std::optional<Mutant> narrowed_throughout(const Submission& program, const Syntax& syntax,
                                          const std::string& wide, const std::string& narrow) {
  Mutant mutant{fmt::format("every '{}' to '{}'", wide, narrow), program};
  int changes = 0;
  for (SourceFile& file : mutant.program.files) {
    if (file.is_data) continue;
    const std::string original = file.text;
    const std::vector<Token> tokens = tokenize(original, syntax);
    for (std::size_t i = tokens.size(); i-- > 0;) {
      const std::size_t at = tokens[i].text.data() - original.data();
      const std::size_t last = i + split_words(wide).size() - 1;
      if (tokens[i].kind == Token::Kind::string && syntax.formats.contains(wide) &&
          syntax.formats.contains(narrow)) {
        file.text.replace(at, tokens[i].text.size(),
                          replace_all(tokens[i].text, syntax.formats.at(wide), syntax.formats.at(narrow)));
      } else if (last + 1 < tokens.size() && tokens[last + 1].text != "main" &&
                 std::string_view(tokens[i].text.begin(), tokens[last].text.end()) == wide) {
        file.text.replace(at, wide.size(), narrow);
        ++changes;
      }
    }
  }
  return changes > 0 ? std::optional(std::move(mutant)) : std::nullopt;
}

}  // namespace

std::vector<Mutant> mutants_of(const Submission& program, const Language& language, std::size_t most) {
  struct Edit {
    std::string name;
    std::size_t file, at, length;
    std::string text;
  };
  std::vector<Edit> edits;
  for (std::size_t file = 0; file < program.files.size(); ++file) {
    const SourceFile& source = program.files[file];
    if (source.is_data) continue;
    const std::vector<Token> tokens = operators_joined(source.text, language.syntax);
    for (const Change& change : ChangeFinder(tokens, language.syntax).find()) {
      const std::string_view old(tokens[change.first].text.begin(), tokens[change.end - 1].text.end());
      const std::size_t at = old.data() - source.text.data();
      const std::string what = change.text.empty() ? "dropped" : "to '" + change.text + "'";
      edits.push_back({fmt::format("{}:{}:{}: '{}' {}", source.name, tokens[change.first].line,
                                   at - source.text.rfind('\n', at), excerpt(old, 40), what),
                       file, at, old.size(), change.text});
    }
  }
  std::vector<Mutant> mutants;
  for (const auto& [wide, narrow] : language.syntax.narrower) {
    std::optional<Mutant> narrowed = narrowed_throughout(program, language.syntax, wide, narrow);
    if (narrowed && mutants.size() < most) mutants.push_back(std::move(*narrowed));
  }
  for (std::size_t i = 0, count = std::min(most - mutants.size(), edits.size()); i < count; ++i) {
    const Edit& edit = edits[i * edits.size() / count];
    mutants.push_back({edit.name, program});
    mutants.back().program.files[edit.file].text.replace(edit.at, edit.length, edit.text);
  }
  return mutants;
}

}  // namespace grader
