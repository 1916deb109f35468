#include "problem/calls/call_script.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "core/error.h"
#include "core/strings.h"
#include "io/text.h"
#include "problem/calls/call_scanner.h"

namespace grader {

namespace {

/// Python's, which a test may put around a call, as in list(evens(3)).
const Strings kBuiltins = split_words(
    "abs all any bool dict enumerate float frozenset hash int iter len list max min next range repr reversed "
    "round set sorted str sum "
    "tuple zip");

class CallParser {
 public:
  /// Without an interface, there are only values.
  CallParser(CallScanner& in, const Interface* interface) : in_(in), interface_(interface) {}

  /// Its type is then `type()`.
  CallValue expression() {
    CallValue value = primary();
    for (int links = 0; interface_ != nullptr && in_.accept("."); ++links) {
      if (links == kMaxChain) in_.fail(fmt::format("more than {} calls are chained", kMaxChain));
      const std::string owner = (type_.name == "optional" ? type_.parts[0] : type_).name;
      const std::string name = in_.name();
      if (name.empty() || !in_.accept("(")) in_.expected("a method's name and '('");
      value = call({Kind::method, name, {std::move(value)}}, owner);
    }
    return value;
  }

  const CallType& type() const { return type_; }
  void define(const std::string& variable) { variables_[variable] = type_; }
  bool uses_definitions() const { return uses_definitions_; }
  bool uses_builtins() const { return uses_builtins_; }

 private:
  using Kind = CallValue::Kind;
  static constexpr int kMaxChain = 8;

  CallValue primary() {
    type_ = {};
    if (std::optional<CallValue> value = in_.literal()) return std::move(*value);
    if (in_.accept("[")) return collection(Kind::list, "]");
    if (in_.accept("(")) return collection(Kind::tuple, ")");
    if (in_.accept("{")) return collection(Kind::dict, "}");
    const std::string name = in_.name();
    if (name.empty()) in_.expected(interface_ == nullptr ? "a value" : "a call or a value");
    if (name == "None" || name == "null") return {};
    if (contains(Strings{"True", "true", "False", "false"}, name))
      return {Kind::boolean, name.size() == 4 ? "1" : "0"};
    if (variables_.contains(name)) {
      type_ = variables_.at(name);
      return {Kind::variable, name};
    }
    if (name == "inf" || name == "Infinity" || lower(name) == "nan")
      return {Kind::real, lower(name).substr(0, 3)};
    const bool is_call = in_.accept("(");
    const bool is_own = interface_ != nullptr &&
                        (interface_->find("", name) != nullptr || interface_->find(name, name) != nullptr);
    if (is_call && !is_own && contains(kBuiltins, name)) return builtin_call(name);
    if (interface_ == nullptr)
      in_.fail(fmt::format("'{}' is not a value; a string needs quotes", excerpt(name)));
    if (is_call) return call({Kind::call, name}, interface_->find(name, name) == nullptr ? "" : name);
    Strings known;
    for (const auto& [variable, type] : variables_) known.push_back(variable);
    require_definitions(fmt::format("nothing was assigned to '{}'", excerpt(name)), name, known);
    return {Kind::variable, name};
  }

  CallValue collection(Kind kind, std::string_view closing) {
    CallValue value{kind};
    const bool has_comma = in_.items_until(closing, [&] {
      value.items.push_back(expression());
      if (value.kind != Kind::dict) return;
      if (in_.accept(":")) return value.items.push_back(expression());
      if (value.items.size() > 1) in_.expected("':'");
      value.kind = Kind::set;
    });
    if (kind == Kind::tuple && value.items.size() == 1 && !has_comma) return std::move(value.items[0]);
    type_ = {};
    return value;
  }

  /// Worked out here where it only spells a value, as set() and float('inf') do. Otherwise the driver calls
  /// it.
  CallValue builtin_call(const std::string& name) {
    static const std::map<std::string, Kind> collections{{"set", Kind::set},
                                                         {"frozenset", Kind::set},
                                                         {"list", Kind::list},
                                                         {"tuple", Kind::tuple},
                                                         {"dict", Kind::dict}};
    CallValue arguments = collection(Kind::list, ")");
    const auto kind = collections.find(name);
    if (kind != collections.end() && arguments.items.empty()) return {kind->second};
    if (arguments.items.size() == 1) {
      CallValue& only = arguments.items[0];
      if (kind != collections.end() && name != "dict" &&
          (only.is_sequence() || (only.kind == Kind::set && kind->second == Kind::set)))
        return {kind->second, "", std::move(only.items)};
      const std::string text = replace_all(replace_all(lower(only.text), "infinity", "inf"), "+inf", "inf");
      if (name == "float" &&
          (only.is_number() || (only.kind == Kind::text && contains(Strings{"inf", "-inf", "nan"}, text))))
        return {Kind::real, text};
    }
    if (interface_ == nullptr) in_.fail(name + "(...) cannot be worked out here; write the value itself");
    uses_builtins_ = true;
    return {Kind::call, name, std::move(arguments.items)};
  }

  void require_definitions(const std::string& complaint, const std::string& name, const Strings& known) {
    if (!interface_->has_definitions)
      in_.fail(known.empty() ? complaint : complaint + "; " + suggest(name, known));
    uses_definitions_ = true;
  }

  /// After the opening bracket. A method's object is among the items already.
  CallValue call(CallValue call, const std::string& owner) {
    const bool is_method = call.kind == Kind::method;
    const Signature* signature = is_method && owner.empty() ? nullptr : interface_->find(owner, call.text);
    if (signature == nullptr) {
      Strings known;
      for (const Signature& each : interface_->signatures) {
        if (is_method ? each.owner == owner && each.name != owner
                      : each.owner.empty() || each.owner == each.name)
          known.push_back(each.name);
      }
      // Where the interface has no types, the class of an object that a call returned is not known.
      if (!is_method || !owner.empty() || interface_->is_typed())
        require_definitions(fmt::format("the interface has no {} '{}'", is_method ? "method" : "function",
                                        excerpt(call.text)),
                            call.text, known);
    }
    const std::size_t first = call.items.size();
    in_.items_until(")", [&] { call.items.push_back(argument(signature, call.items.size() - first)); });
    type_ = {};
    if (signature == nullptr) return call;
    if (call.items.size() - first != signature->parameters.size())
      in_.fail(fmt::format("{} takes {}, not {}", signature->text(),
                           count_of(signature->parameters.size(), "argument"), call.items.size() - first));
    type_ = signature->name == owner ? CallType{owner} : signature->returns;
    return call;
  }

  CallValue argument(const Signature* signature, std::size_t index) {
    const std::string keyword = in_.assigned_name();
    CallValue value = expression();
    if (signature == nullptr || index >= signature->parameters.size()) {
      if (!keyword.empty()) in_.fail("there is no parameter here named " + keyword);
      return value;
    }
    const Signature::Parameter& parameter = signature->parameters[index];
    if (!keyword.empty() && keyword != parameter.name)
      in_.fail("give the arguments in the order of " + signature->text());
    if (value.kind == Kind::variable && variables_.contains(value.text) && type_.name.empty())
      variables_[value.text] = parameter.type;
    if (!conform(value, parameter.type, true))
      in_.fail(fmt::format("{} of {} is {}, which {} is not", parameter.name, signature->name,
                           parameter.type.text(), excerpt(python_text(value))));
    return value;
  }

  CallScanner& in_;
  const Interface* interface_;
  std::map<std::string, CallType> variables_;
  CallType type_;
  bool uses_definitions_ = false;
  bool uses_builtins_ = false;
};

void require_call_file_size(std::string_view text, const std::string& file) {
  if (std::ssize(text) > kMaxCallFileBytes)
    throw InputError(
        fmt::format("{}: a file of calls or values has at most {}", file, format_size(kMaxCallFileBytes)));
}

}  // namespace

CallScript parse_calls(std::string_view text, const std::string& file, const Interface& interface) {
  require_call_file_size(text, file);
  CallScanner in(text, file);
  CallParser parser(in, &interface);
  CallScript script;
  while (in.next_statement()) {
    CallStep step{.variable = in.assigned_name()};
    step.expression = parser.expression();
    step.source = in.statement_so_far();
    step.type = parser.type();
    if (!step.variable.empty()) {
      parser.define(step.variable);
    } else if (step.type.name == "Iterator") {
      in.fail("an iterator cannot be written in an answer; put list(...) or next(...) around the call");
    } else if (interface.find(step.type.name, step.type.name) != nullptr) {
      in.fail(fmt::format("a {} cannot be written in an answer; assign it to a name, and call its methods",
                          step.type.name));
    }
    in.end_statement();
    script.steps.push_back(std::move(step));
  }
  if (std::ranges::none_of(script.steps, [](const CallStep& step) { return step.variable.empty(); }))
    in.fail("there is no call whose value is compared");
  script.uses_definitions = parser.uses_definitions();
  script.uses_builtins = parser.uses_builtins();
  return script;
}

std::vector<CallValue> parse_answers(std::string_view text, const std::string& file,
                                     const CallScript& script) {
  require_call_file_size(text, file);
  CallScanner in(text, file);
  CallParser parser(in, nullptr);
  std::vector<CallValue> answers;
  for (const CallStep& step : script.steps) {
    CallValue& answer = answers.emplace_back();
    if (!step.variable.empty()) continue;
    if (!in.next_statement()) in.fail("there is no line for " + excerpt(step.source));
    if (in.accept("raises ")) {
      answer = {CallValue::Kind::raised, in.name()};
      if (answer.text.empty()) in.expected("an exception's name");
    } else {
      answer = parser.expression();
      if (!conform(answer, step.type, true))
        in.fail(fmt::format("{} gives {}, which {} is not", excerpt(step.source), step.type.text(),
                            excerpt(python_text(answer))));
    }
    in.end_statement();
  }
  if (in.next_statement()) in.fail("there are more values than calls; an assignment has no line here");
  return answers;
}

}  // namespace grader
