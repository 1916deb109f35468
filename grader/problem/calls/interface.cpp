#include "problem/calls/interface.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/strings.h"
#include "problem/calls/call_scanner.h"

namespace grader {

namespace {

constexpr std::size_t kMaxSignatureBytes = 2000;

CallType read_call_type(CallScanner& in);

CallType read_single_type(CallScanner& in) {
  CallType type{in.name()};
  if (type.name.empty()) in.expected("a type");
  if (contains(split_words("List Tuple Set Dict Optional"), type.name)) type.name = lower(type.name);
  if (type.name == "Generator") type.name = "Iterator";
  if (in.accept("[")) {
    in.items_until("]", [&] {
      type.is_variadic = in.accept("...");
      if (!type.is_variadic) type.parts.push_back(read_call_type(in));
    });
    if (type.name == "Iterator") type.parts.resize(1);
    const std::map<std::string, std::size_t> counts{
        {"Iterator", 1}, {"list", 1},
        {"set", 1},      {"optional", 1},
        {"dict", 2},     {"tuple", type.is_variadic ? 1 : std::max<std::size_t>(1, type.parts.size())}};
    if (!counts.contains(type.name) || counts.at(type.name) != type.parts.size() ||
        (type.is_variadic && type.name != "tuple"))
      in.fail(fmt::format("{} is not a type; write list[T], set[T], dict[K, V], tuple[A, B] or tuple[T, ...]",
                          type.text()));
  }
  return type.name == "Any" ? CallType() : type;
}

CallType read_call_type(CallScanner& in) {
  CallType type = read_single_type(in);
  if (type.name == "optional" && type.parts.empty()) in.expected("'['");
  if (!in.accept("|")) return type;
  CallType other = read_single_type(in);
  if (type.name == "None") std::swap(type, other);
  if (other.name != "None") in.fail("only None can be an alternative, as in int | None");
  return {"optional", {type}};
}

bool conform_items(CallValue& value, const CallType& type, bool is_teachers) {
  if (type.name == "tuple" && !type.is_variadic && !type.parts.empty() &&
      type.parts.size() != value.items.size())
    return false;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    if (!conform(value.items[i], type.parts.empty() ? CallType() : type.parts[i % type.parts.size()],
                 is_teachers))
      return false;
  }
  return true;
}

void unwrap_equivalents(CallValue& value) {
  if (value.kind == CallValue::Kind::equivalent) value = CallValue(value.items.at(0));
  for (CallValue& item : value.items) unwrap_equivalents(item);
}

}  // namespace

std::string CallType::text() const {
  Strings inner;
  for (const CallType& part : parts) inner.push_back(part.name.empty() ? "Any" : part.text());
  if (name == "optional" && inner.size() == 1) return inner[0] + " | None";
  if (is_variadic) inner.emplace_back("...");
  return inner.empty() ? name : name + "[" + join(inner, ", ") + "]";
}

bool CallType::is_complete() const {
  if (name == "Iterator") return false;
  if (parts.empty()) return !contains(Strings{"", "list", "tuple", "set", "dict"}, name);
  return std::ranges::all_of(parts, &CallType::is_complete);
}

std::string Signature::text() const {
  Strings list;
  for (const Parameter& each : parameters)
    list.push_back(each.type.name.empty() ? each.name : each.name + ": " + each.type.text());
  return fmt::format("{}({}){}", name, join(list, ", "), returns.name.empty() ? "" : " -> " + returns.text());
}

const Signature* Interface::find(const std::string& owner, const std::string& name) const {
  const auto found = std::ranges::find_if(
      signatures, [&](const Signature& each) { return each.owner == owner && each.name == name; });
  return found == signatures.end() ? nullptr : &*found;
}

bool Interface::is_typed() const {
  bool has_any_type = false;
  for (const Signature& signature : signatures) {
    for (const Signature::Parameter& parameter : signature.parameters) {
      if (!parameter.type.is_complete()) return false;
    }
    if (!signature.returns.name.empty() && !signature.returns.is_complete()) return false;
    has_any_type |= !signature.parameters.empty() || !signature.returns.name.empty();
  }
  return has_any_type;
}

Signature parse_signature(const std::string& text) {
  CallScanner in(text, "");
  if (text.size() > kMaxSignatureBytes)
    in.fail(fmt::format("a signature has at most {} bytes", kMaxSignatureBytes));
  in.next_statement();
  in.accept("def ");
  Signature signature{.name = in.name()};
  if (in.accept(".")) {
    in.accept("def ");
    signature.owner = std::exchange(signature.name, in.name());
    if (signature.name == "__init__") signature.name = signature.owner;
  }
  if (signature.name.empty()) in.expected("a name");
  in.expect("(");
  in.items_until(")", [&] {
    Signature::Parameter parameter{in.name()};
    if (parameter.name.empty()) in.expected("a parameter's name");
    if (in.accept(":")) parameter.type = read_call_type(in);
    if (in.accept("=")) in.fail("a parameter cannot have a default value");
    if (std::ranges::count(signature.parameters, parameter.name, &Signature::Parameter::name) > 0)
      in.fail("two parameters are named " + parameter.name);
    if (parameter.name != "self" || signature.owner.empty()) signature.parameters.push_back(parameter);
  });
  if (in.accept("->")) signature.returns = read_call_type(in);
  in.accept(":");
  in.end_statement();
  return signature;
}

bool conform(CallValue& value, const CallType& type, bool is_teachers) {
  using Kind = CallValue::Kind;
  static const std::map<std::string, Kind> kinds{
      {"None", Kind::none},   {"bool", Kind::boolean}, {"int", Kind::integer},
      {"float", Kind::real},  {"str", Kind::text},     {"list", Kind::list},
      {"tuple", Kind::tuple}, {"set", Kind::set},      {"dict", Kind::dict}};
  const bool is_expression =
      value.kind == Kind::variable || value.kind == Kind::call || value.kind == Kind::method;
  if (type.name.empty()) unwrap_equivalents(value);
  if (type.name.empty() || is_expression) return true;
  if (type.name == "optional")
    return value.kind == Kind::none || conform(value, type.parts.at(0), is_teachers);
  if (!kinds.contains(type.name)) return !is_teachers;
  const Kind wanted = kinds.at(type.name);
  const bool is_collection = wanted == Kind::list || wanted == Kind::tuple;
  if ((wanted == Kind::real && value.kind == Kind::integer) ||
      (is_collection && value.kind == Kind::sequence) ||
      (is_teachers && (is_collection || wanted == Kind::set) && value.is_sequence()) ||
      (is_teachers && wanted == Kind::set && value.kind == Kind::dict && value.items.empty()))
    value.kind = wanted;
  // The keys of a JavaScript object are strings, whatever was meant.
  for (std::size_t i = 0; value.kind == Kind::dict && value.text == "object" && i < value.items.size();
       i += 2) {
    CallValue& key = value.items[i];
    if (type.parts.size() == 2 && type.parts[0].name == "int" &&
        is_digits(key.text.substr(key.text.starts_with('-') ? 1 : 0)))
      key.kind = Kind::integer;
  }
  // Drivers whose dicts of strings differ from other dicts cannot tell them apart by the keys of an empty
  // one.
  if (value.kind == Kind::dict && wanted == Kind::dict && !type.parts.empty())
    value.text = type.parts[0].name;
  return value.kind == wanted && conform_items(value, type, is_teachers);
}

}  // namespace grader
