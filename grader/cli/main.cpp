#include <csignal>
#include <optional>
#include <stdexcept>
#include <string>

#include "cli/command.h"
#include "cli/command_line.h"
#include "cli/context.h"
#include "cli/interruption.h"
#include "core/error.h"
#include "core/strings.h"
#include "io/json.h"
#include "io/log.h"
#include "io/text.h"
#include "sandbox/sandbox.h"

namespace grader {
namespace {

int report(const std::exception& error, ExitStatus status, bool json) {
  const std::string message = printable(error.what());
  std::fprintf(stderr, "grader: %s\n", message.c_str());
  if (json) std::fputs(json_text({{"error", message}}).c_str(), stdout);
  return status;
}

int run(int argc, char** argv) {
  const bool json = contains(Strings(argv, argv + argc), "--json");
  try {
    const std::optional<Invocation> invocation = parse_command_line(argc, argv);
    if (!invocation) return kDone;
    start_logging(invocation->common.verbose);
    Context context(invocation->common);
    const int status = invocation->command->run(context);
    if (std::ferror(stdout) != 0) throw std::runtime_error("could not write to standard output");
    return status;
  } catch (const InputError& error) {
    return report(error, kBadInput, json);
  } catch (const std::exception& error) {
    return report(error, kGraderFailed, json);
  } catch (const sandbox::Interrupted&) {
    return kGraderFailed;
  }
}

}  // namespace
}  // namespace grader

int main(int argc, char** argv) {
  // An ignored SIGCHLD, inherited from a careless parent, would make every wait fail.
  signal(SIGCHLD, SIG_DFL);
  grader::catch_interruptions();
  const int status = grader::run(argc, argv);
  grader::die_if_interrupted();
  return status;
}
