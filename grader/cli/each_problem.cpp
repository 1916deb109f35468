#include "cli/each_problem.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "io/text.h"

namespace grader {

namespace {

/// A broken one is an entry with an error.
std::vector<Catalog::Entry> problems_named(const Strings& names, const Catalog& catalog) {
  if (names.empty()) return catalog.list();
  std::vector<Catalog::Entry> entries;
  for (const std::string& name : names) {
    try {
      entries.push_back({name, catalog.find(name)});
    } catch (const InputError& error) {
      if (names.size() == 1) throw;
      entries.push_back({name, std::nullopt, error.what()});
    }
  }
  return entries;
}

}  // namespace

int for_each_problem(Context& context, const Strings& names,
                     const std::function<ExitStatus(const Descriptor&, Json&)>& work) {
  ExitStatus worst = kDone;
  Json entries = Json::array();
  for (const Catalog::Entry& problem : problems_named(names, context.catalog())) {
    const std::string id = problem.descriptor ? problem.descriptor->id : problem.location.filename().string();
    Json entry{{"id", id}};
    try {
      if (!problem.descriptor) throw InputError(problem.error);
      worst = std::max(worst, work(*problem.descriptor, entry));
    } catch (const std::exception& error) {
      worst = std::max(worst, dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kGraderFailed);
      entry["error"] = printable(error.what());
      context.terminal.status("");
      std::fprintf(stderr, "grader: %s\n", printable(id + ": " + error.what()).c_str());
    }
    entries.push_back(std::move(entry));
  }
  context.terminal.status("");
  context.print_json({{"problems", entries}});
  return worst;
}

}  // namespace grader
