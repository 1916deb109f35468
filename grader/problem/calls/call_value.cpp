#include "problem/calls/call_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string_view>

#include "core/strings.h"

namespace grader {

namespace {

using ValueKind = CallValue::Kind;

double real_of(const CallValue& number) {
  return std::strtod(number.text.c_str(), nullptr);
}

int order_of_numbers(const CallValue& a, const CallValue& b) {
  if (a.kind == ValueKind::real || b.kind == ValueKind::real) {
    const auto key = [](double x) { return std::isnan(x) ? std::pair(1, 0.0) : std::pair(0, x); };
    return static_cast<int>(key(real_of(a)) > key(real_of(b))) -
           static_cast<int>(key(real_of(a)) < key(real_of(b)));
  }
  const int sign = a.text.starts_with('-') ? -1 : 1;
  if (a.text.starts_with('-') != b.text.starts_with('-')) return sign;
  if (a.text.size() != b.text.size()) return a.text.size() < b.text.size() ? -sign : sign;
  return sign * a.text.compare(b.text);
}

/// A total order in which equal values meet. Sets and dicts must be in order already.
int order_of(const CallValue& a, const CallValue& b) {
  if (a.is_number() && b.is_number()) return order_of_numbers(a, b);
  const auto rank = [](const CallValue& value) {
    if (value.is_number()) return 0;
    return value.is_sequence() ? 1 : static_cast<int>(value.kind);
  };
  if (rank(a) != rank(b)) return rank(a) - rank(b);
  if (a.kind == ValueKind::text) return a.text.compare(b.text);
  for (std::size_t i = 0; i < a.items.size() && i < b.items.size(); ++i) {
    if (const int order = order_of(a.items[i], b.items[i]); order != 0) return order;
  }
  return static_cast<int>(a.items.size() > b.items.size()) -
         static_cast<int>(a.items.size() < b.items.size());
}

/// Sorts sets, and dicts by their keys. Of equal members or keys the last stays.
void put_in_order(CallValue& value) {
  for (CallValue& item : value.items) put_in_order(item);
  if (value.kind != ValueKind::set && value.kind != ValueKind::dict) return;
  const std::size_t width = value.kind == ValueKind::dict ? 2 : 1;
  const auto is_less = [&](std::size_t a, std::size_t b) {
    return order_of(value.items[a], value.items[b]) < 0;
  };
  std::set<std::size_t, decltype(is_less)> starts(is_less);
  for (std::size_t end = value.items.size(); end >= width; end -= width) starts.insert(end - width);
  std::vector<CallValue> sorted;
  for (const std::size_t start : starts) {
    for (std::size_t i = 0; i < width; ++i) sorted.push_back(std::move(value.items[start + i]));
  }
  value.items = std::move(sorted);
}

bool is_same_in_order(const CallValue& expected, const CallValue& actual, const Tolerance& tolerance) {
  if (expected.is_number() && actual.is_number()) {
    if (order_of_numbers(expected, actual) == 0) return true;
    const double wanted = real_of(expected);
    return expected.kind == ValueKind::real && std::isfinite(wanted) &&
           std::abs(real_of(actual) - wanted) <=
               std::max(tolerance.absolute, tolerance.relative * std::abs(wanted));
  }
  const bool is_either = expected.is_sequence() && actual.kind == ValueKind::sequence;
  if ((expected.kind != actual.kind && !is_either) || expected.kind == ValueKind::other) return false;
  if (expected.kind == ValueKind::text) return expected.text == actual.text;
  return std::ranges::equal(expected.items, actual.items, [&](const CallValue& a, const CallValue& b) {
    return is_same_in_order(a, b, tolerance);
  });
}

std::string python_string(const std::string& text) {
  const char quote = contains(text, "'") && !contains(text, "\"") ? '"' : '\'';
  std::string quoted(1, quote);
  for (const char each : text) {
    if (const std::size_t known = std::string_view("\n\t\r").find(each); known != std::string_view::npos) {
      quoted += {'\\', std::string_view("ntr")[known]};
    } else if (static_cast<unsigned char>(each) < ' ' || each == '\x7f') {
      quoted += fmt::format("\\x{:02x}", each);
    } else {
      if (each == quote || each == '\\') quoted += '\\';
      quoted += each;
    }
  }
  return quoted + quote;
}

std::string python_real(double number) {
  if (std::isnan(number)) return "nan";
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string python_items(const CallValue& value) {
  std::string text;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    if (i > 0) text += value.kind == ValueKind::dict && i % 2 == 1 ? ": " : ", ";
    text += python_text(value.items[i]);
  }
  return text;
}

}  // namespace

bool same_value(const CallValue& expected, const CallValue& actual, const Tolerance& tolerance) {
  CallValue first = expected;
  CallValue second = actual;
  put_in_order(first);
  put_in_order(second);
  return is_same_in_order(first, second, tolerance);
}

std::string python_text(const CallValue& value) {
  switch (value.kind) {
    case ValueKind::none:
      return "None";
    case ValueKind::boolean:
      return value.text == "0" ? "False" : "True";
    case ValueKind::real:
      return python_real(real_of(value));
    case ValueKind::text:
      return python_string(value.text);
    case ValueKind::list:
    case ValueKind::sequence:
      return "[" + python_items(value) + "]";
    case ValueKind::tuple:
      return "(" + python_items(value) + (value.items.size() == 1 ? ",)" : ")");
    case ValueKind::set: {
      CallValue sorted = value;
      put_in_order(sorted);
      return sorted.items.empty() ? "set()" : "{" + python_items(sorted) + "}";
    }
    case ValueKind::dict:
      return "{" + python_items(value) + "}";
    case ValueKind::equivalent:
    case ValueKind::call:
      return value.text + "(" + python_items(value) + ")";
    case ValueKind::method:
      return python_text(value.items.at(0)) + "." +
             python_text({ValueKind::call, value.text, {value.items.begin() + 1, value.items.end()}});

    case ValueKind::raised:
      return "raises " + split(value.text, ',')[0];
    default:
      return value.text;
  }
}

}  // namespace grader
