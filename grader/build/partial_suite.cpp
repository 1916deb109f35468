#include "build/partial_suite.h"

#include <set>
#include <vector>

#include "language/declarations.h"
#include "language/places.h"

namespace grader {

namespace {

/// The lines of the file that have an error, or that lead to one in a macro or a template.
std::set<int> lines_with_errors(const std::string& errors, const std::string& file) {
  std::set<int> lines;
  std::set<int> leading_to_next;
  bool is_in_error = false;
  for (const std::string& text : split(errors, '\n')) {
    const int line = line_named_in(text, file);
    if (contains(text, "required from")) leading_to_next.insert(line);
    const bool is_error = contains(text, " error: ");
    if (is_error || contains(text, " warning: ")) {
      is_in_error = is_error;
      if (is_error) lines.merge(leading_to_next);
      leading_to_next.clear();
    }
    if (is_error || (is_in_error && contains(text, "in expansion of macro"))) lines.insert(line);
  }
  return lines;
}

}  // namespace

bool stub_failing_code(Recipe& recipe, const Layout& layout, const Syntax& syntax, const std::string& errors,
                       const std::string& stub) {
  bool has_changed = false;
  for (std::size_t i = 0; i < recipe.sources.files.size(); ++i) {
    SourceFile& file = recipe.sources.files[i];
    if (file.owner != SourceFile::Owner::suite || file.is_data) continue;
    const std::vector<Declaration> declarations = declarations_in(file.text, syntax);
    std::vector<Edit> edits;
    for (const int line : lines_with_errors(errors, layout.names[i])) {
      std::vector<const Declaration*> suspects;
      for (const Declaration& each : declarations) {
        if (each.first_line > line || line > each.last_line) continue;
        // A scope is at fault only if none of its members is.
        if (each.parent) std::erase(suspects, &declarations[*each.parent]);
        suspects.push_back(&each);
      }
      for (const Declaration* each : suspects) {
        const std::string_view body =
            std::string_view(file.text).substr(each->body_begin, each->body_end - each->body_begin);
        if (each->kind == Declaration::Kind::function && trim(body) != stub) {
          edits.push_back({each->body_begin, each->body_end, stub});
        } else if (file.text.compare(each->begin, 7, "#define") != 0) {
          edits.push_back({each->begin, each->end, ""});
        }
      }
    }
    file.text = edited(file.text, edits);
    has_changed |= !edits.empty();
  }
  return has_changed;
}

}  // namespace grader
