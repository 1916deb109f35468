#include "problem/calls/interface_source.h"

#include <string>

namespace grader {

namespace {

class InterfaceWriter {
 public:
  InterfaceWriter(const Interface& interface, const Templates& templates, bool needs_wide_integers)
      : interface_(interface), templates_(templates), integer_(needs_wide_integers ? "long" : "int") {}

  std::optional<SourceFile> write() {
    std::string functions;
    std::string classes;
    for (const Signature& signature : interface_.signatures) {
      if (signature.owner.empty()) functions += declaration("function", signature);
      if (signature.owner != signature.name) continue;
      std::string members = declaration("constructor", signature);
      for (const Signature& method : interface_.signatures) {
        if (method.owner == signature.owner && method.name != signature.name)
          members += declaration("method", method);
      }
      classes += fill({"class"}, {{"name", signature.name}, {"members", members}});
    }
    if (!functions.empty() && templates_.contains("functions"))
      functions = fill({"functions"}, {{"members", functions}});
    SourceFile file{fill({"file"}, {}), std::string(trim(optional("head") + classes + functions)) + "\n"};
    return is_expressible_ ? std::optional(file) : std::nullopt;
  }

 private:
  std::string optional(const std::string& key) const {
    return templates_.contains(key) ? templates_.at(key) : "";
  }

  /// The first of the templates that exists.
  std::string fill(const Strings& keys, const Templates& values) {
    for (const std::string& key : keys) {
      if (!templates_.contains(key)) continue;
      std::string text = templates_.at(key);
      for (const auto& [name, value] : values) text = replace_all(text, "{" + name + "}", value);
      return text;
    }
    is_expressible_ = false;
    return "";
  }

  /// The keys for a type, the most exact first: "list[int]", "list".
  Strings keys_of(const CallType& type, const std::string& prefix) const {
    if (type.name.empty()) return {prefix + "untyped"};
    if (interface_.find(type.name, type.name) != nullptr) return {prefix + "object"};
    return {prefix + replace_all(type.text(), "int", integer_), prefix + type.text(),
            prefix + (type.is_variadic ? "list" : type.name)};
  }

  std::string spelling(const CallType& type, bool is_nested = false) {
    Templates values{{"type", type.text()}};
    Strings parts;
    for (const CallType& part : type.parts) {
      values[std::to_string(parts.size())] = spelling(part, true);
      parts.push_back(values[std::to_string(parts.size())]);
    }
    values["parts"] = join(parts, ", ");
    return fill(
        concatenated(concatenated(is_nested ? keys_of(type, "nested ") : Strings(), keys_of(type, "")),
                     {"any type"}),
        values);
  }

  std::string declaration(const std::string& kind, const Signature& signature) {
    Strings parameters;
    for (const Signature::Parameter& parameter : signature.parameters) {
      parameters.push_back(fill(concatenated(keys_of(parameter.type, "parameter "), {"parameter"}),
                                {{"type", spelling(parameter.type)},
                                 {"name", parameter.name},
                                 {"index", std::to_string(parameters.size())}}));
    }
    const std::string list = join(parameters, ", ");
    return fill(concatenated(keys_of(signature.returns, kind + " "), {kind}),
                {{"returns", spelling(signature.returns)},
                 {"name", signature.name},
                 {"class", signature.owner},
                 {"parameters", list.empty() ? optional("no parameters") : list},
                 {"more parameters", list.empty() ? "" : ", " + list},
                 {"parameters and", list.empty() ? "" : list + ", "},
                 {"count", std::to_string(parameters.size())}});
  }

  const Interface& interface_;
  const Templates& templates_;
  std::string integer_;
  bool is_expressible_ = true;
};

}  // namespace

std::optional<SourceFile> source_of(const Interface& interface, const Templates& templates,
                                    bool needs_wide_integers) {
  return InterfaceWriter(interface, templates, needs_wide_integers).write();
}

}  // namespace grader
