// A source notebook is a teacher's own, with its solutions and all its tests, as nbgrader or Otter marks
// them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/strings.h"
#include "io/files.h"
#include "io/json.h"

namespace grader {

/// A code cell, as the runner needs to know it.
struct PlannedCell {
  std::string id;
  /// "test" and "locked" cells are restored. An "answer" is the student's to write, and a "free" one theirs
  /// to change.
  std::string role = "free";
  /// Its code with the hidden tests and without, and as it stands in the students' copy.
  std::string whole;
  std::string public_part;
  std::string handed_out;
  /// How a test passes: as an nbgrader "cell", as a "function" that raises nothing, or as a "doctest".
  std::string style = "cell";
  /// What a doctest must print. Without it, what it prints for the solution.
  std::optional<std::string> output;
  double points = 0;
  /// Whether students learn only its verdict.
  bool is_hidden = false;
  std::string question;
  bool is_all_or_nothing = false;
  /// For a student who fails it.
  std::string advice;
};

struct SourceNotebook {
  bool is_otter = false;
  std::vector<PlannedCell> cells;
  std::vector<RubricPart> rubric;
  /// The students' copy, and the same with the answers in it.
  Json starter;
  Json solution;
  /// Code that runs before each cell.
  std::string seeding;
  /// Where the notebook lists them: the files that students get with it.
  std::optional<Strings> files;
};

// These take a notebook whose cells each have their source as one text. `file` is for the InputError.
SourceNotebook read_nbgrader_notebook(const Json& notebook, const fs::path& file);
SourceNotebook read_otter_notebook(const Json& notebook, const fs::path& file);

/// A copy of the cell with another source, and without what it printed.
inline Json cell_with_source(Json cell, const std::string& source) {
  cell["source"] = source;
  if (cell["cell_type"] == "code") cell.update({{"outputs", Json::array()}, {"execution_count", nullptr}});
  return cell;
}

}  // namespace grader
