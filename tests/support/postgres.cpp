#include "tests/support/postgres.h"

#include <unistd.h>

#include <csignal>

namespace support {

ScratchPostgres& ScratchPostgres::instance() {
  static ScratchPostgres postgres;
  return postgres;
}

ScratchPostgres::ScratchPostgres() {
  for (const auto& version : fs::directory_iterator("/usr/lib/postgresql")) {
    if (fs::exists(version.path() / "bin/initdb")) programs_ = std::max(programs_, version.path() / "bin");
  }
  if (geteuid() == 0)
    sandbox::check(chown(folder_.path().c_str(), 65534, 65534), "hand over", folder_.path());
  fs::permissions(folder_.path(), fs::perms::owner_all);
  sandbox::Process init(command("initdb", {"-D", folder_ / "data", "-U", "grader", "-A", "trust", "-E",
                                           "UTF8", "--no-locale", "--no-sync"}),
                        {});
  if (init.wait(std::chrono::minutes(2)) != 0) throw std::runtime_error("initdb failed");
  start();
}

ScratchPostgres::~ScratchPostgres() {
  stop();
}

std::vector<std::string> ScratchPostgres::command(const std::string& program,
                                                  const std::vector<std::string>& arguments) const {
  std::vector<std::string> argv{"/usr/bin/env", "--chdir=/", "/usr/bin/setpriv", "--pdeathsig=QUIT"};
  if (geteuid() == 0) argv.insert(argv.end(), {"--reuid=65534", "--regid=65534", "--clear-groups"});
  argv.push_back(programs_ / program);
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  return argv;
}

void ScratchPostgres::start() {
  server_ = std::make_unique<sandbox::Process>(
      command("postgres", {"-D", folder_ / "data", "-k", folder_.path(), "-h", "", "-F"}),
      sandbox::Process::Options());
  const auto is_ready = [&] {
    return sandbox::Process(command("pg_isready", {"-h", folder_.path(), "-U", "grader", "-d", "postgres"}),
                            {})
               .wait(std::chrono::minutes(1)) == 0;
  };
  if (!eventually(is_ready)) throw std::runtime_error("PostgreSQL did not start");
}

void ScratchPostgres::stop() {
  kill(server_->pid(), SIGQUIT);
  server_->wait(std::chrono::seconds(30));
}

void ScratchPostgres::restart() {
  stop();
  start();
}

std::string ScratchPostgres::new_database() {
  const std::string name = "test" + std::to_string(++databases_);
  sandbox::output_of(command("createdb", {"-h", folder_.path(), "-U", "grader", name}));
  return "postgresql://grader@/" + name + "?host=" + folder_.path().string();
}

}  // namespace support
