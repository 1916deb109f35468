// A value as the judge writes it, and its conversions to and from the types that a program uses.
#pragma once
#pragma GCC system_header

#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <typeinfo>
#include <vector>

namespace grader_calls {

struct Value {
  char kind = 'n';
  /// A string's own bytes, or digits.
  std::string text;
  std::vector<Value> items;
  /// For one of the program's own objects.
  std::shared_ptr<void> object;
  const std::type_info* type = nullptr;
};

/// Thrown where the program has nothing that fits a call.
struct Mismatch {
  const char* reason = "is missing, or does not take these arguments";
};

template <class T, class = void>
constexpr bool is_library_container = false;
template <class T>
constexpr bool
    is_library_container<T, std::void_t<typename T::allocator_type, decltype(std::declval<T&>().begin())>> =
        true;
template <class T, class = void>
constexpr bool is_set = false;
template <class T>
constexpr bool is_set<T, std::void_t<typename T::key_type>> = true;
template <class T, class = void>
constexpr bool is_map = false;
template <class T>
constexpr bool is_map<T, std::void_t<typename T::mapped_type>> = true;
template <class T, class = void>
constexpr bool is_tuple = false;
template <class T>
constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;
template <class T>
constexpr bool is_optional = false;
template <class T>
constexpr bool is_optional<std::optional<T>> = true;
template <class T>
constexpr bool is_text =
    std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view> || std::is_same_v<T, const char*>;
template <class T>
constexpr bool is_plain =
    std::is_arithmetic_v<T> || is_text<T> || is_optional<T> || is_tuple<T> || is_library_container<T>;

inline void require(bool fits) {
  if (!fits) throw Mismatch();
}

template <class T>
Value encode(T&& given) {
  using Plain = std::decay_t<T>;
  Value value;
  if constexpr (std::is_same_v<Plain, bool>) {
    value = {'b', given ? "1" : "0"};
  } else if constexpr (std::is_same_v<Plain, char>) {
    value = {'s', std::string(1, given)};
  } else if constexpr (std::is_integral_v<Plain>) {
    value = {'i', std::is_signed_v<Plain> ? std::to_string(static_cast<long long>(given))
                                          : std::to_string(static_cast<unsigned long long>(given))};
  } else if constexpr (std::is_floating_point_v<Plain>) {
    value = {'f', std::string(32, ' ')};
    value.text.resize(
        std::snprintf(value.text.data(), value.text.size(), "%.17g", static_cast<double>(given)));
  } else if constexpr (std::is_same_v<Plain, const char*> || std::is_same_v<Plain, char*>) {
    if (given != nullptr) value = {'s', given};
  } else if constexpr (is_text<Plain>) {
    value = {'s', std::string(given)};
  } else if constexpr (is_optional<Plain>) {
    if (given) value = encode(*given);
  } else if constexpr (is_tuple<Plain>) {
    std::apply([&](auto&... items) { value = {'q', "", {encode(items)...}}; }, given);
  } else if constexpr (is_map<Plain>) {
    value.kind = 'd';
    for (auto& entry : given)
      value.items.insert(value.items.end(), {encode(entry.first), encode(entry.second)});
  } else if constexpr (is_library_container<Plain>) {
    value.kind = is_set<Plain> ? 'e' : 'q';
    for (const typename Plain::value_type& item : given) value.items.push_back(encode(item));
  } else if constexpr (std::is_constructible_v<Plain, T>) {
    value = {'o', "<an object>", {}, std::make_shared<Plain>(std::forward<T>(given)), &typeid(Plain)};
  } else {
    value = {'o', "<an object>"};
  }
  return value;
}

template <class T>
T decode(const Value& value);

template <class T, std::size_t... I>
T decode_tuple(const Value& value, std::index_sequence<I...>) {
  require(value.items.size() == sizeof...(I));
  return T{decode<std::tuple_element_t<I, T>>(value.items[I])...};
}

template <class T>
T decode(const Value& value) {
  if constexpr (std::is_same_v<T, char>) {
    require(value.kind == 's' && value.text.size() == 1);
    return value.text[0];
  } else if constexpr (std::is_arithmetic_v<T>) {
    require(value.kind == 'i' || value.kind == 'b' || (value.kind == 'f' && std::is_floating_point_v<T>));
    const long double number = std::strtold(value.text.c_str(), nullptr);
    if (std::is_integral_v<T> && static_cast<T>(number) != number)
      throw Mismatch{"has a parameter whose type is too small for this value"};
    return static_cast<T>(number);
  } else if constexpr (is_text<T>) {
    require(value.kind == 's');
    if constexpr (std::is_pointer_v<T>)
      return value.text.c_str();
    else
      return value.text;
  } else if constexpr (is_optional<T>) {
    return value.kind == 'n' ? T() : T(decode<typename T::value_type>(value));
  } else if constexpr (is_tuple<T>) {
    return decode_tuple<T>(value, std::make_index_sequence<std::tuple_size<T>::value>());
  } else if constexpr (is_map<T>) {
    require(value.kind == 'd');
    T map;
    for (std::size_t i = 0; i < value.items.size(); i += 2)
      map.emplace(decode<typename T::key_type>(value.items[i]),
                  decode<typename T::mapped_type>(value.items[i + 1]));
    return map;
  } else if constexpr (is_library_container<T>) {
    require(value.kind == 'l' || value.kind == 't' || value.kind == 'q' || value.kind == 'e');
    std::vector<typename T::value_type> items;
    for (const Value& item : value.items) items.push_back(decode<typename T::value_type>(item));
    // No room to spare, so that a memory check sees a step past the end.
    return T(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
  } else if constexpr (std::is_copy_constructible_v<T>) {
    require(value.object && *value.type == typeid(T));
    return *static_cast<T*>(value.object.get());
  } else {
    throw Mismatch();
  }
}

/// An argument: the program's own object itself, or a new value.
template <class T>
std::shared_ptr<T> hold(const Value& value) {
  if (value.object && *value.type == typeid(T)) return std::static_pointer_cast<T>(value.object);
  if constexpr (is_plain<T>) return std::make_shared<T>(decode<T>(value));
  throw Mismatch();
}

}  // namespace grader_calls
