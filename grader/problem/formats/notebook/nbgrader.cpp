// nbgrader marks a cell in its metadata, and solutions and hidden tests by comments around them.

#include <fmt/format.h>

#include <utility>

#include "core/error.h"
#include "io/text.h"
#include "problem/formats/notebook/source_notebook.h"

namespace grader {
namespace {

/// Each region from "BEGIN name" to "END name" becomes the stub's lines. Nothing if there is no such region.
std::optional<std::string> with_regions_replaced(const std::string& source, const std::string& name,
                                                 const Strings& stub, const std::string& where) {
  if (!contains(source, "BEGIN " + name)) return std::nullopt;
  Strings kept;
  bool is_inside = false;
  for (const std::string& line : split(source, '\n')) {
    if (contains(line, "BEGIN " + name) && !std::exchange(is_inside, true)) {
      for (const std::string& each : stub)
        kept.push_back(line.substr(0, line.find_first_not_of(" \t")) + each);
    } else if (!is_inside) {
      kept.push_back(line);
    }
    if (contains(line, "END " + name)) is_inside = false;
  }
  if (is_inside) throw InputError(fmt::format("{}: BEGIN {} has no END {}", where, name, name));
  return join(kept, "\n");
}

/// The cell's source without the solution, the marking scheme and the hidden tests.
std::string for_students(std::string source, bool is_code, bool is_answer, const std::string& where) {
  const Strings stub =
      is_code ? Strings{"# YOUR CODE HERE", "raise NotImplementedError()"} : Strings{"YOUR ANSWER HERE"};
  source =
      with_regions_replaced(source, "SOLUTION", stub, where).value_or(is_answer ? join(stub, "\n") : source);
  for (const char* name : {"HIDDEN TESTS", "MARK SCHEME"})
    source = with_regions_replaced(source, name, {}, where).value_or(source);
  return source;
}

}  // namespace

SourceNotebook read_nbgrader_notebook(const Json& notebook, const fs::path& file) {
  SourceNotebook read{.starter = notebook, .solution = notebook};
  Strings ids;
  for (std::size_t i = 0; i < notebook["cells"].size(); ++i) {
    const Json& cell = notebook["cells"][i];
    const Json& marks = member_at(member_at(cell, "metadata"), "nbgrader");
    const auto is = [&](const char* key) { return member_at(marks, key) == true; };
    const std::string where = fmt::format("{}, cell {}", file.string(), i + 1);
    const bool is_code = text_at(cell, "cell_type") == "code";
    const bool has_points = is("grade") || is("task");
    PlannedCell planned{.id = text_at(marks, "grade_id"), .whole = text_at(cell, "source")};
    planned.points = number_at(marks, "points")
                         .value_or(parse_number(text_at(marks, "points"))
                                       .value_or(has_points && marks.contains("points") ? -1 : 0));
    if (has_points && (planned.id.empty() || contains(ids, planned.id) || !(planned.points >= 0)))
      throw InputError(where +
                       ": a graded cell needs an id of its own, and a number of points that is not negative");
    ids.push_back(planned.id);
    planned.public_part = planned.handed_out = for_students(planned.whole, is_code, is("solution"), where);
    read.starter["cells"][i] = cell_with_source(cell, planned.handed_out);
    read.solution["cells"][i] = cell_with_source(cell, planned.whole);
    if (!is("solution") && (has_points || is("locked")))
      read.starter["cells"][i]["metadata"].update({{"deletable", false}, {"editable", false}});

    const bool is_manual = has_points && (is("solution") || is("task") || !is_code);
    if (is_manual && planned.points > 0) read.rubric.push_back({excerpt(planned.id, 200), planned.points});
    planned.role = is("solution")              ? "answer"
                   : is("grade") && !is_manual ? "test"
                   : is("locked")              ? "locked"
                                               : "free";
    // The runner must not hold a solution.
    if (planned.role == "answer" || planned.role == "free") planned.whole = planned.handed_out;
    if (planned.role != "test") planned.points = 0;
    if (is_code) read.cells.push_back(std::move(planned));
  }
  return read;
}

}  // namespace grader
