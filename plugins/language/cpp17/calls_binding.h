// Ties an interface to a program's functions and classes. Where the program's own parameter types can be
// read, they are used; otherwise the interface's. What is missing compiles all the same, and fails when it is
// called.
#pragma once
#pragma GCC system_header

#include "calls_values.h"

namespace grader_calls {

/// A method's object comes first.
using Arguments = std::vector<Value*>;
using Callee = Value (*)(const Arguments&);

/// `owner` is null for a function and a constructor.
bool add(const char* name, const std::type_info* owner, Callee callee);

template <class... P>
struct Types {
  static constexpr std::size_t size = sizeof...(P);
};
struct Absent {};

struct ParametersOf {
  template <class R, class... P>
  Types<std::decay_t<P>...> operator()(R (*)(P...)) const;
  template <class R, class C, class... P>
  Types<std::decay_t<P>...> operator()(R (C::*)(P...)) const;
  template <class R, class C, class... P>
  Types<std::decay_t<P>...> operator()(R (C::*)(P...) const) const;
};

template <class Declared, class Probe>
auto parameters_for(Probe) {
  if constexpr (!std::is_invocable_v<Probe, ParametersOf>)
    return Declared();
  else if constexpr (std::invoke_result_t<Probe, ParametersOf>::size != Declared::size)
    return Declared();
  else
    return std::invoke_result_t<Probe, ParametersOf>();
}

/// Takes over what a call has changed in an argument, even if it throws.
template <class T>
struct Argument {
  Value& value;
  std::shared_ptr<T> held = hold<T>(value);

  ~Argument() {
    if constexpr (is_library_container<T> || std::is_arithmetic_v<T>) value = encode(*held);
  }
};

template <class... P, class Call, std::size_t... I>
Value invoke(Types<P...>, Call call, Value* const* values, std::index_sequence<I...>) {
  const auto with = [&](auto&&... arguments) -> Value {
    if constexpr (!std::is_invocable_v<Call, P&...>) {
      throw Mismatch();
    } else if constexpr (std::is_void_v<std::invoke_result_t<Call, P&...>>) {
      call(*arguments.held...);
      return {};
    } else if constexpr (std::is_same_v<std::invoke_result_t<Call, P&...>, Value>) {
      return call(*arguments.held...);
    } else {
      return encode(call(*arguments.held...));
    }
  };
  return with(Argument<P>{*values[I]}...);
}

template <class Declared, class Probe, class Call>
Value call(Probe probe, Call direct, Value* const* values) {
  return invoke(parameters_for<Declared>(probe), direct, values, std::make_index_sequence<Declared::size>());
}

template <class Class, class Declared>
Value construct(const Arguments& values) {
  const auto make = [](auto&... each)
      -> std::enable_if_t<
          std::is_constructible_v<Class, decltype(each)...> && !std::is_base_of_v<Absent, Class>, Value> {
    return {'o', "<an object>", {}, std::make_shared<Class>(each...), &typeid(Class)};
  };
  return call<Declared>(Absent(), make, values.data());
}

/// Makes `Class` depend on a template's parameter, so that a missing member is no error.
template <class Class, class...>
struct Later {
  using type = Class;
};

}  // namespace grader_calls

// A qualified name finds what is in this namespace only if the program declares nothing of that name.
namespace grader_absent {}
using namespace grader_absent;

#define GRADER_JOIN(a, b) a##b
#define GRADER_UNIQUE(line) GRADER_JOIN(grader_bound_, line)
#define GRADER_BIND(name, owner, ...) \
  static const bool GRADER_UNIQUE(__COUNTER__) = grader_calls::add(#name, owner, __VA_ARGS__);

#define GRADER_FUNCTION(name, ...)                                                                       \
  namespace grader_absent {                                                                              \
  inline void name(grader_calls::Absent) {}                                                              \
  }                                                                                                      \
  GRADER_BIND(name, nullptr, [](const grader_calls::Arguments& grader_values) {                          \
    return grader_calls::call<grader_calls::Types<__VA_ARGS__>>(                                         \
        [](auto grader_probe) -> decltype(grader_probe(::name)) { return {}; },                          \
        [](auto&... grader_each) -> decltype(::name(grader_each...)) { return ::name(grader_each...); }, \
        grader_values.data());                                                                           \
  })

#define GRADER_CLASS(name)               \
  namespace grader_absent {              \
  struct name : grader_calls::Absent {}; \
  }

#define GRADER_CONSTRUCTOR(name, ...) \
  GRADER_BIND(name, nullptr, grader_calls::construct<::name, grader_calls::Types<__VA_ARGS__>>)

#define GRADER_METHOD(owner, name, ...)                                                                 \
  GRADER_BIND(name, &typeid(::owner), [](const grader_calls::Arguments& grader_values) {                \
    auto* grader_self = static_cast<::owner*>(grader_values[0]->object.get());                          \
    return grader_calls::call<grader_calls::Types<__VA_ARGS__>>(                                        \
        [](auto grader_probe) -> decltype(grader_probe(                                                 \
                                  &grader_calls::Later<::owner, decltype(grader_probe)>::type::name)) { \
          return {};                                                                                    \
        },                                                                                              \
        [=](auto&... grader_each)                                                                       \
            -> decltype(std::declval<                                                                   \
                            typename grader_calls::Later<::owner, decltype(grader_each)...>::type&>()   \
                            .name(grader_each...)) {                                                    \
          return static_cast<typename grader_calls::Later<::owner, decltype(grader_each)...>::type*>(   \
                     grader_self)                                                                       \
              ->name(grader_each...);                                                                   \
        },                                                                                              \
        grader_values.data() + 1);                                                                      \
  })
