#pragma once

#include "sandbox/process.h"
#include "tests/support/host.h"

namespace support {

/// A PostgreSQL server of the test program's own, reached through a socket in a temporary folder.
class ScratchPostgres {
 public:
  /// Starts it on first use.
  static ScratchPostgres& instance();
  ~ScratchPostgres();

  /// The URL of a new, empty database.
  std::string new_database();
  /// As after a crash: connections are cut, and it recovers from its log.
  void restart();

 private:
  ScratchPostgres();
  /// PostgreSQL refuses to run as root.
  std::vector<std::string> command(const std::string& program,
                                   const std::vector<std::string>& arguments) const;
  void start();
  void stop();

  Folder folder_;
  fs::path programs_;
  std::unique_ptr<sandbox::Process> server_;
  int databases_ = 0;
};

}  // namespace support
