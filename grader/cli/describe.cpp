#include <fmt/format.h>

#include <string>
#include <vector>

#include "author/regen.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/log.h"
#include "io/text.h"
#include "prepare/snapshot.h"
#include "problem/descriptor.h"
#include "search/inference/format_inference.h"

namespace grader {

namespace {

/// The `input` key, as it would stand in a problem.yaml.
std::string input_key_for(const std::string& description) {
  return "input: |\n  " + replace_all(trim(description), "\n", "\n  ") + "\n";
}

void add_to_descriptor(Context& context, const Descriptor& descriptor, const std::string& description) {
  require_writable(descriptor);
  const fs::path file = descriptor.folder / kDescriptorName;
  if (!descriptor.search.input_format.empty())
    throw InputError(file.string() + " has an 'input' description already; remove it to have it replaced");
  const std::string before = read_file(file, 1 * kMiB);
  const std::string text = plain_text(before);
  write_file(file, text + (text.empty() || text.ends_with('\n') ? "" : "\n") + input_key_for(description));
  try {
    if (trim(context.catalog().find(descriptor.folder).search.input_format) == trim(description)) return;
  } catch (const InputError& error) {
    log_debug(error.what());
  }
  write_file(file, before);
  throw InputError(
      file.string() +
      " cannot take a key at its end, so it is unchanged; paste in what is printed without --write");
}

class Describe : public Command {
 public:
  std::vector<Option> options() override {
    return {problem_argument(problem_), {"--write", &write_, "Add it to the problem's problem.yaml"}};
  }

  int run(Context& context) override {
    const Descriptor descriptor = context.catalog().find(problem_);
    if (descriptor.task.type != TaskSettings().type)
      throw InputError(
          fmt::format("problem {} needs no description: only a program that reads standard input has one",
                      descriptor.id));
    Strings inputs;
    for (const TestFiles& test : descriptor.tests) {
      if (!test.generated()) inputs.push_back(read_test_file(test.input));
    }
    if (descriptor.has_generated_tests()) {
      inputs.clear();
      for (const TestCase& test : take_snapshot(descriptor, context.tools()).tests)
        inputs.push_back(read_own_file(test.input.path));
    }
    const std::string description = infer_input_format(inputs);
    if (description.empty())
      throw InputError(fmt::format(
          "the tests of {} have no input that can be described: it is empty, or not text", descriptor.id));
    if (write_) add_to_descriptor(context, descriptor, description);
    context.terminal.block(input_key_for(description), 0);
    context.terminal.line(
        {{fmt::format("# Inferred from {}. {}", count_of(inputs.size(), "test"),
                      write_ ? "It is now in problem.yaml: correct it to what the task allows."
                             : "--write adds it to problem.yaml, for you to correct."),
          Style::faint}});
    context.print_json(
        {{"problem", descriptor.id}, {"input", description}, {"tests", inputs.size()}, {"written", write_}});
    return kDone;
  }

 private:
  std::string problem_;
  bool write_ = false;
};

const Bundled<CommandEntry> kDescribe({"describe", 65,
                                       "Propose a description of a problem's input, from its tests",
                                       make_command<Describe>});

}  // namespace

}  // namespace grader
