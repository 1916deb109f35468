#include "judge/tasks/suite/controls.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>

#include "core/strings.h"
#include "io/hash.h"
#include "language/tokens.h"

namespace grader {

namespace {

/// Writes the assertion that ends one case's control. It is of the same kind as the case's own last one, so
/// that it is affected by whatever a program has done to that kind.
class ControlWriter {
 public:
  ControlWriter(std::string_view body, const Syntax& syntax, const Yaml& framework)
      : body_(body),
        tokens_(tokenize(body, syntax)),
        is_indented_(syntax.is_indented),
        framework_(framework),
        // Odd, so that it changes a value of any width, and unknown to whoever has not seen the case.
        offset_(1001 + 2 * (std::stoi(hash_of(body).substr(0, 4), nullptr, 16) % 4000)) {}

  /// Empty if the framework has no rule for it.
  std::string failing_statement() const {
    const std::vector<Yaml> rules = framework_["controls"].items();
    for (std::size_t i = tokens_.size(); i-- > 0;) {
      if (tokens_[i].kind != Token::Kind::word || (at(i + 1) != "(" && at(i) != "assert")) continue;
      for (const Yaml& rule : rules) {
        if (!matches_any(rule["when"].texts(), std::string(at(i)))) continue;
        const std::optional<std::string> repeated =
            rule["compares"].boolean_or(false) ? with_wrong_value(i) : std::nullopt;
        return repeated.value_or(filled(rule, text_of({start_of_call(i), i + 1})));
      }
    }
    const auto fallback = std::ranges::find_if(rules, [](const Yaml& rule) { return !rule["when"]; });
    return fallback == rules.end() ? "" : filled(*fallback, "");
  }

  /// Offsets in the body at which the statement must go, since the case may end there. In a language with
  /// braces it replaces the return.
  std::vector<Edit> at_returns(const std::string& statement) const {
    std::vector<Edit> edits;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (at(i) != "return") continue;
      const std::size_t begin = at(i).data() - body_.data();
      if (is_indented_) edits.push_back({begin, begin, statement + "; "});
      if (!is_indented_ && at(i + 1) == ";")
        edits.push_back({begin, static_cast<std::size_t>(at(i + 1).end() - body_.begin()),
                         "{ " + statement + "; return; }"});
    }
    return edits;
  }

  /// Whether the body's last statement leaves it, so that Java would refuse one more.
  bool ends_abruptly() const {
    int depth = 0;
    for (std::size_t i = 0; i < tokens_.size() && !is_indented_; depth += step_of(i++)) {
      const bool starts_statement = i == 0 || at(i - 1) == ";" || at(i - 1) == "}";
      if (depth == 0 && starts_statement && (at(i) == "return" || at(i) == "throw")) return true;
    }
    return false;
  }

 private:
  /// Tokens from `first` up to `end`.
  struct Range {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  std::string_view at(std::size_t i) const { return i < tokens_.size() ? tokens_[i].text : ""; }
  std::string text_of(Range range) const { return {at(range.first).begin(), at(range.end - 1).end()}; }
  int step_of(std::size_t i) const {
    return at(i).size() != 1
               ? 0
               : static_cast<int>(contains("([{", at(i))) - static_cast<int>(contains(")]}", at(i)));
  }

  /// With its qualifier, as in self.assertEqual.
  std::size_t start_of_call(std::size_t i) const {
    while (at(i - 1) == "." && i >= 2 && tokens_[i - 2].kind == Token::Kind::word) i -= 2;
    return i;
  }

  std::string filled(const Yaml& rule, const std::string& call) const {
    return replace_all(replace_all(replace_all(rule["fails"].text(), "{larger}", std::to_string(offset_ + 7)),
                                   "{smaller}", std::to_string(offset_)),
                       "{call}", call);
  }

  /// What follows, split at its own commas, up to the closing bracket or the end of the line.
  std::vector<Range> arguments_from(std::size_t first, bool ends_with_line) const {
    std::vector<Range> arguments{{first, first}};
    for (int depth = 0; arguments.back().end < tokens_.size();) {
      const std::size_t i = arguments.back().end;
      const bool is_on_new_line = i > first && tokens_[i].line > tokens_[i - 1].line;
      if ((depth == 0 && (at(i) == ";" || (ends_with_line && is_on_new_line))) || (depth += step_of(i)) < 0)
        break;
      if (depth == 0 && at(i) == ",") arguments.push_back({i + 1, i});
      ++arguments.back().end;
    }
    std::erase_if(arguments, [](Range range) { return range.first == range.end; });
    return arguments;
  }

  /// The two sides, if the condition is one comparison for equality and nothing more.
  std::vector<Range> sides_of(Range condition) const {
    std::vector<Range> sides;
    int depth = 0;
    for (std::size_t i = condition.first; i < condition.end; depth += step_of(i++)) {
      if (depth > 0) continue;
      if (contains(Strings{"or", "and", "not", "if", "!", "|", "&", "?", "\\"}, at(i))) return {};
      if (at(i) == "=" && at(i + 1) == "=")
        sides.insert(sides.end(), {{condition.first, i}, {i + 2, condition.end}});
    }
    const bool is_whole = sides.size() == 2 && sides[0].first < sides[0].end && sides[1].first < sides[1].end;
    return is_whole ? sides : std::vector<Range>();
  }

  /// Code for a value that differs from that side's; empty if there is none that is sure to compile.
  std::string other_than(Range side) const {
    const std::string text = text_of(side);
    if (const Yaml pattern = framework_["other_value"])
      return contains(text, "(") && !contains("([{\"'", text.substr(0, 1)) && !contains(text, "approx(")
                 ? ""
                 : replace_all(pattern.text(), "{value}", text);
    if (side.end - side.first != 1) return "";
    if (text.starts_with('"') && !text.starts_with("\"\"\""))
      return fmt::format("\"{}{}", offset_, text.substr(1));
    return is_digits(text) && text.size() < 9 ? std::to_string(std::stoi(text) + offset_) : "";
  }

  /// The assertion again, with another value in place of the expected one.
  std::optional<std::string> with_wrong_value(std::size_t name) const {
    // Names from an inner block are gone by the end, unless the language keeps them.
    int depth = 0;
    for (std::size_t i = 0; i < name; ++i) depth += step_of(i);
    if (depth != 0) return std::nullopt;
    const bool is_call = at(name) != "assert";
    const std::vector<Range> arguments = arguments_from(name + (is_call ? 2 : 1), !is_call && is_indented_);
    if (arguments.empty()) return std::nullopt;
    std::vector<Range> sides = sides_of(arguments[0]);
    const bool is_condition = !sides.empty() && (!is_call || arguments.size() == 1);
    // A third argument may be a tolerance.
    const bool is_pair =
        is_call && matches_any({"*eq*"}, std::string(at(name))) &&
        (arguments.size() == 2 || (arguments.size() == 3 && at(arguments[2].first) == "msg"));
    if (!is_condition && !is_pair) return std::nullopt;
    if (!is_condition) sides = {arguments[0], arguments[1]};
    // The expected value is the one that is written out, or else the second.
    const bool is_first = tokens_[sides[0].first].kind != Token::Kind::word &&
                          tokens_[sides[1].first].kind == Token::Kind::word;
    const std::string other = other_than(sides[is_first ? 0 : 1]);
    if (other.empty()) return std::nullopt;
    const std::string both = (is_first ? other : text_of(sides[0])) + (is_condition ? " == " : ", ") +
                             (is_first ? text_of(sides[1]) : other);
    return is_call ? fmt::format("{}({})", text_of({start_of_call(name), name + 1}), both) : "assert " + both;
  }

  std::string_view body_;
  std::vector<Token> tokens_;
  bool is_indented_;
  const Yaml& framework_;
  int offset_;
};

/// What goes between the last statement of an indented body and one more.
std::string separator_after(std::string_view body, const Syntax& syntax) {
  const std::vector<Token> tokens = tokenize(body, syntax);
  if (tokens.empty() || tokens[0].line == 1) return "; ";
  const std::size_t first = tokens[0].text.data() - body.data();
  const std::size_t line_start = body.rfind('\n', first);
  return std::string(body.substr(line_start, first - line_start));
}

}  // namespace

std::vector<SourceFile> control_suite(const SuiteSource& source, const std::vector<CaseRecord>& cases,
                                      const Yaml& framework) {
  const Syntax& syntax = source.language.syntax;
  std::set<DeclarationId> definitions;
  for (const CaseRecord& each : cases) definitions.merge(source.definitions_of(each));
  std::vector<std::vector<Edit>> edits(source.files.size());
  for (const DeclarationId& id : definitions) {
    const Declaration& function = source.at(id);
    const std::string_view body = std::string_view(source.files[id.first].text)
                                      .substr(function.body_begin, function.body_end - function.body_begin);
    const ControlWriter writer(body, syntax, framework);
    const std::string statement = writer.failing_statement();
    if (statement.empty()) continue;
    for (const Edit& edit : writer.at_returns(statement))
      edits[id.first].push_back(
          {function.body_begin + edit.begin, function.body_begin + edit.end, edit.text});
    if (writer.ends_abruptly()) continue;
    edits[id.first].push_back(
        {function.body_end, function.body_end,
         syntax.is_indented ? separator_after(body, syntax) + statement : statement + "; "});
  }
  std::vector<SourceFile> files = source.files;
  for (std::size_t i = 0; i < files.size(); ++i) files[i].text = edited(files[i].text, edits[i]);
  return files;
}

}  // namespace grader
