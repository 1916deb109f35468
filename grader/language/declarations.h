// A declaration is a piece of a source file that can be taken out whole: a function, a class or a statement
// outside any function. They are found from the tokens alone, so whoever changes one must check that the
// result still works.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/strings.h"
#include "language/language.h"

namespace grader {

struct Declaration {
  /// A scope is a class or a namespace, which holds further declarations.
  enum class Kind { function, scope, statement };
  Kind kind = Kind::statement;
  /// What it declares or changes. An import has several names, and a loop has none.
  Strings names;
  /// Offsets in the source. It begins with its annotations or decorators.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Of a function or a scope: what lies between the braces, or after the colon.
  std::size_t body_begin = 0;
  std::size_t body_end = 0;
  int first_line = 0;
  int last_line = 0;
  /// The index of the scope that holds it.
  std::optional<std::size_t> parent;
};

/// In the order of the source, so that a scope comes before its members. Accepts any bytes.
std::vector<Declaration> declarations_in(std::string_view source, const Syntax& syntax);

/// A replacement for the text from `begin` up to `end`.
struct Edit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// The line breaks of what is replaced stay, so that later lines keep their numbers. An edit that overlaps an
/// earlier one is passed over.
std::string edited(std::string_view source, std::vector<Edit> edits);

}  // namespace grader
