#include "language/library_uses.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "language/tokens.h"

namespace grader {

namespace {

/// One file's tokens, with the questions that are asked of a name among them.
class NameContext {
 public:
  NameContext(const SourceFile& file, const Syntax& syntax) : tokens_(tokenize(file.text, syntax)) {}

  const std::vector<Token>& tokens() const { return tokens_; }
  /// Empty beyond either end.
  std::string_view at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  bool is_word(std::size_t i) const { return i < tokens_.size() && tokens_[i].kind == Token::Kind::word; }

  bool is_member(std::size_t i) const { return at(i - 1) == "." || (at(i - 1) == ">" && at(i - 2) == "-"); }
  bool is_scoped(std::size_t i) const { return at(i - 1) == ":" && at(i - 2) == ":"; }
  /// The token before the dot, arrow or double colon.
  std::string_view qualifier(std::size_t i) const { return at(at(i - 1) == "." ? i - 2 : i - 3); }

  /// For a name before "(": how many arguments follow, and the index after ")".
  std::pair<std::size_t, std::size_t> arguments_after(std::size_t i) const {
    constexpr std::size_t kMaxTokens = 2000;
    std::size_t count = at(i + 2) == ")" ? 0 : 1;
    std::size_t end = i + 2;
    for (int depth = 1; depth > 0 && end < std::min(tokens_.size(), i + kMaxTokens); ++end) {
      if (at(end).size() != 1) continue;
      depth += static_cast<int>(contains("([{", at(end))) - static_cast<int>(contains(")]}", at(end)));
      count += depth == 1 && at(end) == "," ? 1 : 0;
    }
    return {count, end};
  }

  bool defines_function(std::size_t i) const {
    if (at(i + 1) != "(" || is_member(i)) return false;
    const std::string_view after = at(arguments_after(i).second);
    const bool is_condition =
        contains(Strings{"if", "while", "for", "match", "switch", "range", "in", "!"}, at(i - 1));
    return at(i - 1) == "fn" || at(i - 1) == "func" ||
           (!is_condition && contains(Strings{"{", "const", "noexcept", "throws", "override"}, after));
  }

  /// A variable, a parameter, a field, a type or a macro.
  bool declares(std::size_t i) const {
    static const Strings no_types =
        split_words("return else new using import static_cast case throw do in of await yield typeof use");
    if (is_member(i) || is_scoped(i)) return false;
    if (at(i + 1) == "=" && at(i + 2) != "=") return true;
    if (at(i - 1) == "define" || (at(i + 1) == "=" && at(i + 2) == ">") || is_bare_parameter(i)) return true;
    if (at(i - 2) == "define" || at(i - 2) == "include" || (at(i + 1) == "(" && at(i - 1) != ">"))
      return false;
    if (at(i + 1) == ":" && at(i + 2) != ":") return true;
    if (at(i - 1) == "," && at(i + 1) == "[") return true;
    if (is_word(i - 1)) return !contains(no_types, at(i - 1));
    return contains(Strings{"*", "&", ">", "]"}, at(i - 1)) && at(i - 2) != "=" && at(i - 2) != "(" &&
           (is_word(i - 2) || contains(Strings{"*", "&", ">", "["}, at(i - 2)));
  }

 private:
  /// As in function f(a, b) { and (a, b) =>
  bool is_bare_parameter(std::size_t i) const {
    std::size_t open = i - 1;
    while (at(open) == "," && is_word(open - 1)) open -= 2;
    if (at(open) != "(" || (at(i + 1) != "," && at(i + 1) != ")")) return false;
    const std::size_t end = arguments_after(open - 1).second;
    return (at(end) == "{" && !contains(Strings{"if", "while", "switch"}, at(open - 1))) ||
           (at(end) == "=" && at(end + 1) == ">");
  }

  std::vector<Token> tokens_;
};

/// How a name is declared in a submission.
struct OwnName {
  /// The most parameters that a function of that name has.
  std::size_t parameters = 0;
  bool is_function = false;
  bool is_method = false;
  /// Whether it is a variable that may hold a function.
  bool is_callable = false;
};

class OwnNames {
 public:
  void add(const NameContext& file) {
    std::vector<bool> braces;  // whether each open one is a type's
    bool is_in_heading = false;
    bool is_static = false;
    for (std::size_t i = 0; i < file.tokens().size(); ++i) {
      const std::string_view text = file.at(i);
      if (text == "{") braces.push_back(is_in_heading);
      if (text == "}" && !braces.empty()) braces.pop_back();
      if (text == "{" || text == "}" || text == ";") is_in_heading = is_static = false;
      if (text == "(") is_in_heading = false;
      if (!file.is_word(i)) continue;
      is_static |= text == "static";
      if (contains(Strings{"class", "struct", "interface", "enum", "record", "namespace", "impl"}, text) &&
          file.at(i - 1) != "using") {
        is_in_heading = text != "namespace";
        scopes_.emplace(file.at(i + 1));
      }
      if (file.defines_function(i)) {
        OwnName& own = names_[std::string(text)];
        own.is_function = true;
        own.parameters = std::max(own.parameters, file.arguments_after(i).first);
        own.is_method |=
            !is_static && (file.is_scoped(i) || file.at(i - 1) == ")" || (!braces.empty() && braces.back()));
      } else if (file.declares(i)) {
        OwnName& own = names_[std::string(text)];

        own.is_callable |=
            file.at(i - 1) == "define" || file.at(i + 1) == "(" ||
            contains(Strings{"auto", "const", "let", "var", "class", "struct", ">"}, file.at(i - 1));
      }
    }
  }

  bool is_librarys(const NameContext& file, std::size_t i) const {
    if (file.defines_function(i) || file.declares(i)) return false;
    const auto found = names_.find(std::string(file.at(i)));
    const OwnName own = found == names_.end() ? OwnName() : found->second;
    const bool is_call = file.at(i + 1) == "(";
    if (file.is_member(i) || file.is_scoped(i)) {
      const std::string qualifier(file.qualifier(i));
      if (scopes_.contains(qualifier) || qualifier == "this" || qualifier == "self" || qualifier == "exports")
        return false;
      const bool is_type = !qualifier.empty() &&
                           std::isupper(static_cast<unsigned char>(qualifier[0])) != 0 &&
                           !names_.contains(qualifier);
      if (is_type || qualifier == "std" || qualifier == "ranges" || qualifier == "prototype") return true;
      if (file.is_member(i)) return is_call && !own.is_method;
    }

    if (found == names_.end()) return true;
    if (!is_call || own.is_callable) return false;
    // Where the library's names are in scope, a function of one's own only adds an overload.
    const bool takes_iterators = contains(Strings{"begin", "rbegin"}, file.at(i + 4)) && own.parameters < 2;
    return !own.is_function || file.arguments_after(i).first > own.parameters || takes_iterators;
  }

 private:
  std::map<std::string, OwnName> names_;
  std::set<std::string> scopes_;
};

}  // namespace

std::vector<LibraryUse> library_uses(const std::vector<SourceFile>& files, const Strings& names,
                                     const Language& language) {
  std::vector<NameContext> contexts;
  OwnNames own;
  for (const SourceFile& file : files) {
    contexts.emplace_back(file, language.syntax);
    if (!file.is_data && file.owner != SourceFile::Owner::suite) own.add(contexts.back());
  }
  std::vector<LibraryUse> uses;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const NameContext& file = contexts[index];
    if (files[index].is_data || files[index].owner != SourceFile::Owner::student) continue;
    for (std::size_t i = 0; i < file.tokens().size(); ++i) {
      for (const std::string& name : names) {
        const std::size_t start = name.rfind('.') + 1;
        if (file.at(i) != std::string_view(name).substr(start) || !file.is_word(i)) continue;
        const bool is_qualified = file.is_member(i) || file.is_scoped(i);
        if (start > 0 && is_qualified && !name.ends_with(fmt::format("{}.{}", file.qualifier(i), file.at(i))))
          continue;
        if (own.is_librarys(file, i)) uses.push_back({files[index].name, file.tokens()[i].line, name});
      }
    }
  }
  return uses;
}

}  // namespace grader
