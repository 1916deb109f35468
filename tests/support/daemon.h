#pragma once

#include "io/http_client.h"
#include "tests/support/classroom.h"

namespace support {

/// A real daemon on a free loopback port. It serves the problem `sum`, to `teacher`, `kim` and `lee`.
class Daemon : public Classroom {
 protected:
  Daemon();
  ~Daemon() override;

  /// Later commands, and the daemon, use this database.
  void use_database(const std::string& database) { environment.push_back("GRADER_DATABASE=" + database); }
  /// Starts it, killing one that runs, on the same port. The first start also creates the users.
  void serve();
  /// A `serve` or `worker` whose log goes to daemon.log.
  std::unique_ptr<sandbox::Process> launch(const Strings& arguments);
  std::string log() const { return read(home / "daemon.log"); }

  grader::HttpReply send(const std::string& who, const std::string& method, const std::string& path,
                         const std::string& body = "") const;
  Json get(const std::string& who, const std::string& path) const {
    return Json::parse(send(who, "GET", "/api/v1/" + path).body);
  }
  /// Returns the submission's path under /api/v1/.
  std::string post(const std::string& who, const std::string& source,
                   const std::string& name = "sum.c") const;
  /// Waits for it.
  Json result_of(const std::string& who, const std::string& path) const;

  std::string settings = "problems: [" + home.path().string() + "]\n";
  std::unique_ptr<sandbox::Process> server;
  std::string url;
  std::map<std::string, std::string> tokens;
};

/// bench/daemon-kills asks for more than the usual.
inline int number_of_kills(int usual) {
  const char* asked = std::getenv("GRADER_TEST_KILLS");
  return asked == nullptr ? usual : std::stoi(asked);
}

}  // namespace support
