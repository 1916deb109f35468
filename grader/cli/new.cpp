#include <unistd.h>

#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/strings.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "problem/descriptor.h"

namespace grader {

namespace {

class NewProblem : public Command {
 public:
  std::vector<Option> options() override { return {{"DIR", &folder_, "A new or empty folder", true}}; }
  int run(Context& context) override;

 private:
  std::string folder_;
};

int NewProblem::run(Context& context) {
  const fs::path folder = folder_;
  std::error_code error;
  if (fs::exists(folder, error) && !(fs::is_directory(folder) && fs::is_empty(folder, error))) {
    throw InputError(folder.string() + ": this exists already; name a new or empty folder");
  }
  fs::create_directories(folder, error);
  if (error || access(folder.c_str(), W_OK) < 0)
    throw InputError(folder.string() + ": cannot write to this folder");

  const fs::path source = context.config.share / "template";
  const std::string name = printable(composed(fs::canonical(folder).filename().native()));
  Strings written;
  for (const fs::path& file : files_under(source)) {
    std::string text = replace_all(read_own_file(source / file), "SCHEMAS",
                                   fs::weakly_canonical(context.config.share / "schemas").native());
    // A JSON string is a YAML string too, whatever the name holds.
    text = replace_all(text, "TITLE", file == kDescriptorName ? trim(json_text(name)) : name);
    write_file(folder / file, text);
    written.push_back(file);
  }
  context.terminal.line({{"Started " + folder.string(), Style::strong},
                         {", a problem that asks for the sum of some numbers:"}});
  context.terminal.block(join(written, "\n"), 2, Style::faint);
  context.terminal.line("Make it your own, then run `grader regen` and `grader verify` on the folder.");
  context.print_json({{"folder", fs::canonical(folder).string()}, {"files", written}});
  return kDone;
}

const Bundled<CommandEntry> kNew({"new", 80, "Start a problem that already passes verify",
                                  make_command<NewProblem>});

}  // namespace

}  // namespace grader
