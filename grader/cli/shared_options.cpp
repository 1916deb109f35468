#include "cli/shared_options.h"

#include <chrono>
#include <optional>

#include "core/error.h"
#include "intake/intake.h"
#include "io/environment.h"
#include "io/git.h"
#include "io/text.h"

namespace grader {

Option problem_argument(std::string& problem) {
  return {"PROBLEM", &problem, "A problem's id, or the path of its folder or zip", true};
}

Option problems_argument(Strings& problems) {
  return {"PROBLEM", &problems, "Ids or folders (default: all)"};
}

Option encoding_option(std::string& encoding) {
  return {"--encoding", &encoding, "The encoding of what is not Unicode, such as CP949"};
}

Option columns_option(Strings& columns) {
  return {"--columns", &columns, "Your own headings in CSV files, as in id=Matrikel,name=Person"};
}

Option database_option(std::string& database) {
  return {.name = "--database",
          .target = &database,
          .help = "postgresql://..., or a SQLite file (default: one in the state folder)",
          .environment = "GRADER_DATABASE"};
}

std::vector<Option> SolutionArguments::options() {
  return {problem_argument(problem),
          {"FILE", &files,
           "One source file, several, a folder or a zip (default with --server: the current git repository)"},
          {"-l,--language", &source.language, "A language id (default: by the extension)"},
          encoding_option(source.encoding)};
}

void SolutionArguments::default_to_repository() {
  if (!files.empty()) return;
  if (!Repository::around(".")) throw InputError("FILE is required");
  files = {"."};
}

std::unique_ptr<Intake> SolutionArguments::intake(const Registry& registry, const fs::path& scratch) const {
  if (files.empty()) throw InputError("FILE is required");
  if (!source.encoding.empty()) require_known_encoding(source.encoding);
  auto intake = std::make_unique<Intake>(source, registry, scratch);
  intake->add_paths({files.begin(), files.end()});
  return intake;
}

std::vector<Option> SearchArguments::options(const std::string& usual_budget) {
  return {{"--seed", &seed, "Of the random inputs (default: 1)"},
          {"--budget", &budget, "How long to search (default: " + usual_budget + ")"}};
}

SearchOptions SearchArguments::read(Milliseconds usual_budget, int threads) const {
  const std::optional<Milliseconds> time =
      budget.empty() ? usual_budget : parse_duration(parse_number(budget) ? budget + "s" : budget);
  if (!time || *time < Milliseconds(1) || *time > std::chrono::days(1))
    throw InputError("--budget: expected a time, such as 30s");
  return {.seed = seed, .budget = *time, .threads = threads};
}

std::vector<Option> GradingArguments::options(const std::string& reports_help) {
  return {{"--server", &server, "Judge on this daemon, with the token in GRADER_TOKEN"},
          {"--report", &reports, reports_help},
          {"--all", &all, "Also run tests that can no longer change the score"}};
}

Client GradingArguments::client() const {
  return {server, environment_variable("GRADER_TOKEN"), course, assignment};
}

Strings GradingArguments::reporters(const Registry& registry) const {
  Strings names;
  for (const std::string& name : reports) {
    registry.reporters.at(name);
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

std::vector<Option> all_of(std::initializer_list<std::vector<Option>> lists) {
  std::vector<Option> options;
  for (const std::vector<Option>& list : lists) options.insert(options.end(), list.begin(), list.end());
  return options;
}

}  // namespace grader
