// A source notebook of nbgrader's or Otter's, or a folder of them. See docs/autograders.md.

#include <algorithm>
#include <chrono>
#include <set>
#include <string>
#include <string_view>

#include "core/bundled.h"
#include "core/error.h"
#include "io/text.h"
#include "problem/format.h"
#include "problem/formats/autograded.h"
#include "problem/formats/notebook/source_notebook.h"

namespace grader {

extern const std::string_view control_cells_py;
extern const std::string_view kernel_py;
extern const std::string_view restore_cells_py;
extern const std::string_view run_notebook_py;

namespace {

bool has_otter_marks(const std::string& text) {
  return contains(text, "# BEGIN QUESTION") && contains(text, "# END QUESTION");
}

bool is_source_notebook(const fs::path& file) {
  if (extension_of(file) != ".ipynb") return false;
  const std::string text = plain_text(read_or_empty(file));
  return has_otter_marks(text) || contains(text, "\"grade_id\"");
}

std::vector<fs::path> source_notebooks_at(const fs::path& path) {
  std::vector<fs::path> files = extension_of(path) == ".ipynb" ? std::vector{path} : entries_of(path);
  std::erase_if(files, std::not_fn(is_source_notebook));
  return files;
}

bool has_source_notebooks(const fs::path& path) {
  return !has_own_tests(path) && !source_notebooks_at(path).empty();
}

SourceNotebook read_source_notebook(const fs::path& file) {
  const std::string text = read_text(file, kMaxHandInBytes);
  try {
    Json notebook = parse_json(text, kMaxKeysOfATeachersJson);
    for (Json& cell : notebook.at("cells")) {
      std::string source;
      for (const Json& line : cell.at("source")) source += line.get<std::string>();
      cell["source"] = replace_all(source, "\r\n", "\n");
    }
    const std::string language =
        lower(text_at(member_at(member_at(notebook, "metadata"), "kernelspec"), "language"));
    if (!language.empty() && !language.starts_with("python"))
      throw InputError(file.string() + ": only notebooks in Python can be graded, and this one is in " +
                       excerpt(language));
    // The state of its widgets may show a solution at work.
    if (notebook["metadata"].is_object()) notebook["metadata"].erase("widgets");
    return has_otter_marks(text) ? read_otter_notebook(notebook, file)
                                 : read_nbgrader_notebook(notebook, file);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError(file.string() + ": this notebook is damaged: " + excerpt(error.what(), 200));
  }
}

Json plan_for(const SourceNotebook& notebook, const std::string& name, const std::string& prefix,
              double seconds) {
  Json plan{{"name", name},
            {"prefix", prefix},
            {"is_otter", notebook.is_otter},
            {"seeding", notebook.seeding},
            {"seconds", seconds},
            {"solution", notebook.solution},
            {"cells", Json::array()}};
  std::string code;
  for (const Json& cell : notebook.solution["cells"]) code += text_at(cell, "source") + "\n";
  for (const PlannedCell& cell : notebook.cells) {
    code += cell.whole + "\n";
    plan["cells"].push_back({{"id", cell.id},
                             {"role", cell.role},
                             {"whole", cell.whole},
                             {"public", cell.public_part},
                             {"handed_out", cell.handed_out},
                             {"style", cell.style},
                             {"output", cell.output ? Json(*cell.output) : Json()},
                             {"points", cell.points},
                             {"hidden", cell.is_hidden},
                             {"question", cell.question},
                             {"all_or_nothing", cell.is_all_or_nothing},
                             {"advice", cell.advice}});
  }
  plan["code"] = code;
  return plan;
}

/// Beside one notebook may lie anything, so only the files that its code or its text names go with it.
std::vector<fs::path> files_named_in(const std::string& text, const fs::path& folder) {
  std::vector<fs::path> names;
  for (const fs::path& entry : entries_of(folder)) {
    const std::string name = entry.filename();
    const bool is_named =
        fs::is_directory(entry) ? contains(text, name + "/")
        : extension_of(name) == ".py"
            ? contains_any(text, {"import " + entry.stem().string(), "from " + entry.stem().string()})
            : contains(text, name);
    // Another problem's folder or notebook has its answers, and "sum/n" in a text does not mean that folder.
    if (!is_named || name == kDescriptorName || format_of(entry) != nullptr) continue;
    for (const fs::path& file : fs::is_directory(entry) ? files_under(entry) : std::vector<fs::path>(1)) {
      const fs::path path = file.empty() ? fs::path(name) : name / file;
      if (sandbox::is_within(fs::weakly_canonical(folder / path), folder)) names.push_back(path);
    }
  }
  return names;
}

Descriptor read_notebooks(const fs::path& path, const FormatContext& /*context*/) {
  const fs::path real = fs::canonical(path);
  const bool is_folder = fs::is_directory(real);
  Descriptor problem;
  const Yaml yaml = begin_autograded(is_folder ? real : real.parent_path(),
                                     is_folder ? real.filename() : real.stem(), "", problem);
  const std::vector<fs::path> sources = source_notebooks_at(real);
  std::vector<SourceFile>& starter = problem.starter[kNoLanguage];
  Submission solution{kNoLanguage};
  Json plans = Json::array();
  double points = 0;
  Strings handed_out;
  for (const fs::path& file : sources) {
    const SourceNotebook notebook = read_source_notebook(file);
    const std::string name = composed(file.filename().native());
    const std::string prefix = sources.size() > 1 ? fs::path(name).stem().string() + ": " : "";
    const double seconds = yaml["limits"]["time"] ? std::chrono::duration<double>(problem.limits.time).count()
                           : notebook.is_otter    ? 60
                                                  : 30;
    plans.push_back(plan_for(notebook, name, prefix, seconds));
    for (const PlannedCell& cell : notebook.cells) points += cell.points;
    for (const RubricPart& part : notebook.rubric)
      problem.rubric.push_back({prefix + part.name, part.points});
    starter.push_back({name, json_text(notebook.starter)});
    solution.files.push_back({name, json_text(notebook.solution)});
    for (const std::string& each : notebook.files.value_or(Strings{"*"}))
      handed_out.insert(handed_out.end(), {each, each + "/*"});
  }
  std::vector<fs::path> others =
      is_folder ? teachers_files_in(real, yaml) : files_named_in(text_at(plans[0], "code"), problem.folder);
  std::erase_if(others, [](const fs::path& name) { return extension_of(name) == ".ipynb"; });
  std::set<std::string> words;
  for (SourceFile& file : contents_of_teachers(problem.folder, others)) {
    add_words_of(file.name, words);
    if (matches_any(handed_out, file.name)) starter.push_back(file);
    problem.task.files[kRestoredFiles].push_back(std::move(file));
  }
  problem.task.settings[kTeachersWords].assign(words.begin(), words.end());
  use_runner({{"run_notebook.py", std::string(run_notebook_py)},
              {"kernel.py", std::string(kernel_py)},
              {"restore_cells.py", std::string(restore_cells_py)},
              {"control_cells.py", std::string(control_cells_py)}},
             {{"notebooks", plans}}, points, problem);
  problem.format_needs.packages.emplace_back("python3-ipython");
  // The runner keeps each cell to its time. This limit only backs that up.
  problem.limits.time = std::max<Milliseconds>(
      std::chrono::minutes(30), yaml["limits"]["time"] ? 4 * problem.limits.time : Milliseconds());
  if (!problem.search.reference) set_autograded_reference(solution, problem);
  return problem;
}

const Bundled<ProblemFormat> kNotebookFormat({.name = "notebook",
                                              .sign = "a notebook for nbgrader or Otter",
                                              .precedence = 2,
                                              .recognises = has_source_notebooks,
                                              .read = read_notebooks});

}  // namespace
}  // namespace grader
