// An autograder for Gradescope: a setup.sh, and a run_autograder that writes a results.json. See
// docs/autograders.md.

#include <set>
#include <string>

#include "core/bundled.h"
#include "core/units.h"
#include "io/text.h"
#include "problem/format.h"
#include "problem/formats/autograded.h"

namespace grader {
namespace {

constexpr const char* kAutograderScript = "run_autograder";
constexpr const char* kAutograderSetup = "setup.sh";

bool is_autograder(const fs::path& folder) {
  return is_reachable(folder / kAutograderScript) && !has_own_tests(folder);
}

Descriptor read_autograder(const fs::path& folder, const FormatContext& /*context*/) {
  Descriptor problem;
  const Yaml yaml = begin_autograded(folder, fs::canonical(folder).filename(), "points", problem);
  if (yaml["points"]) problem.groups[0].points = yaml["points"].number(0.001, 1'000'000);

  SetupScript setup{
      .name = kAutograderSetup,
      .folder = "/autograder/source",
      .prelude = "cp run_autograder setup.sh .. && mkdir -p ../submission ../results /gradescope && cd /",
      .goes_on = true};
  std::set<std::string> words;
  for (const fs::path& name : teachers_files_in(problem.folder, yaml)) {
    setup.files[name] = problem.folder / name;
    add_words_of(read_start(problem.folder / name, 65 * kKiB), words);
  }
  // The reference stays out of students' reach, unless the autograder itself uses it.
  for (const Yaml& item : yaml["reference"].items()) {
    if (!words.contains(item.path().stem())) continue;
    for (const fs::path& name : teachers_files_in(problem.folder, yaml.absent(""))) {
      if (sandbox::is_within(problem.folder / name, item.path())) setup.files[name] = problem.folder / name;
    }
  }
  if (!setup.files.contains(kAutograderSetup)) setup.texts[kAutograderSetup] = "";
  if (const std::string bytes = read_file(problem.folder / kAutograderScript, 64 * kMiB);
      !bytes.starts_with("\177ELF"))
    setup.texts[kAutograderScript] = plain_text(bytes);
  if (problem.environment)
    std::erase_if(problem.environment->scripts,
                  [](const SetupScript& script) { return script.name == kAutograderSetup; });

  problem.needs_environment = true;
  // Autograders use what Gradescope's own image has without installing it.
  problem.format_needs = {
      .packages =
          split_words("python3 python3-pip python3-dev python3-venv python-is-python3 build-essential "
                      "ca-certificates curl git dos2unix unzip adduser procps"),
      .scripts = {std::move(setup)}};
  problem.task.type = kGradescopeTask;
  problem.task.settings[kTeachersWords].assign(words.begin(), words.end());
  return problem;
}

const Bundled<ProblemFormat> kGradescopeFormat({.name = "gradescope",
                                                .sign = "a run_autograder",
                                                .precedence = 4,
                                                .recognises = is_autograder,
                                                .read = read_autograder});

}  // namespace
}  // namespace grader
