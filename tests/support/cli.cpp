#include "tests/support/cli.h"

#include <sys/wait.h>

namespace support {

Cli::Cli() {
  environment = {"GRADER_STATE_DIR=" + (home / "state").string(),
                 "XDG_CONFIG_HOME=" + (home / "config").string(),
                 "GRADER_PLUGIN_PATH=" + (home / "plugins").string()};
}

std::unique_ptr<sandbox::Process> Cli::start(const Strings& arguments) {
  Strings argv = wrapper;
  argv.push_back(build_folder() / "bin/grader");
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  const sandbox::Fd output = sandbox::open_path(home / "out.txt", O_WRONLY | O_CREAT | O_TRUNC);
  const sandbox::Fd err = sandbox::open_path(home / "err.txt", O_WRONLY | O_CREAT | O_TRUNC);
  return std::make_unique<sandbox::Process>(
      argv, sandbox::Process::Options{-1, output.get(), err.get(), environment});
}

Outcome Cli::finish(sandbox::Process& process) const {
  const int status = process.wait(std::chrono::minutes(10));
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(home / "out.txt"),
          read(home / "err.txt")};
}

Outcome Cli::grader(const Strings& arguments) {
  return finish(*start(arguments));
}

Json Cli::submit(const std::string& name, const std::string& source, const Strings& options) {
  Strings arguments{"submit", sum, home.write("work/" + name, source), "--json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const Outcome outcome = grader(arguments);
  Json grade = outcome.json();
  const std::string verdict = grade.value("verdict", "");
  EXPECT_EQ(outcome.status, verdict == "AC" ? 0 : verdict == "JE" ? 3 : 1) << outcome.out << outcome.err;
  return grade;
}

void Cli::expect_refusal(const Strings& arguments, const std::string& reason) {
  const Outcome outcome = grader(arguments);
  EXPECT_EQ(outcome.status, 2) << reason;
  EXPECT_THAT(outcome.err, HasSubstr(reason));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
}

}  // namespace support
