#include "cli/each_problem.h"

#include "io/text.h"

namespace grader {

int for_each_problem(Context& context, const std::function<ExitStatus(const Descriptor&, Json&)>& work) {
  ExitStatus worst = kDone;
  Json entries = Json::array();
  for (const Catalog::Entry& problem : context.chosen_problems()) {
    const std::string id = problem.descriptor ? problem.descriptor->id : problem.folder.filename().string();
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
