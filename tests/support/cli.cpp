#include "tests/support/cli.h"

#include <sys/wait.h>

namespace support {

std::string c_program(const std::string& body) {
  return "\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include "
         "<time.h>\n"
         "#include <unistd.h>\nint main(void) {\nint a, b;\nscanf(\"%d %d\", &a, &b);\n" +
         body + "\n}\n";
}

Cli::Cli() {
  describe("title: Sum\nlimits: {time: 1s, memory: 64MiB}\nreference: reference.c\n");
  home.write("sum/reference.c", kRightSum);
  for (const auto& [name, input, answer] : {std::tuple{"sample/1", "1 2\n", "3\n"},
                                            {"secret/1", "10 20\n", "30\n"},
                                            {"secret/2", "-5 5\n", "0\n"}}) {
    home.write(std::string("sum/testdata/") + name + ".in", input);
    home.write(std::string("sum/testdata/") + name + ".ans", answer);
  }
  environment = {"GRADER_STATE_DIR=" + (home / "state").string(),
                 "XDG_CONFIG_HOME=" + (home / "config").string(),
                 "GRADER_PLUGIN_PATH=" + (home / "plugins").string()};
}

std::unique_ptr<sandbox::Process> Cli::start(const Strings& arguments) {
  Strings argv = wrapper;
  argv.push_back(build_folder() / "bin/grader");
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  const sandbox::Fd out = sandbox::open_path(home / "out.txt", O_WRONLY | O_CREAT | O_TRUNC);
  const sandbox::Fd err = sandbox::open_path(home / "err.txt", O_WRONLY | O_CREAT | O_TRUNC);
  return std::make_unique<sandbox::Process>(argv,
                                            sandbox::Process::Options{-1, out.get(), err.get(), environment});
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

std::string verdicts_of(const Json& grade) {
  Strings verdicts;
  for (const Json& test : grade.at("tests")) verdicts.push_back(test.at("verdict"));
  return grader::join(verdicts, " ");
}

std::string message_of(const Json& grade) {
  for (const Json& test : grade.at("tests")) {
    if (test.at("verdict") != "AC") return test.at("message");
  }
  return "";
}

std::string utf16(const std::string& text) {
  std::string bytes = "\xff\xfe";
  for (const char letter : text) bytes.append({letter, '\0'});
  return bytes;
}

}  // namespace support
