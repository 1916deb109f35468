#pragma once

#include "tests/support/daemon.h"

namespace support {

/// A daemon that serves the course cs101 from `home`/cs101. `prof` teaches it, `ta` assists, and `kim` and
/// `lee` take it. Its assignment hw1 has the problem `sum`.
class CourseDaemon : public Daemon {
 protected:
  CourseDaemon();

  /// Starts it with more settings under `server`, and makes tokens for the staff.
  void serve_course(const std::string& server_settings = "");
  /// Replaces hw1's keys besides its problem, and waits until a running daemon serves that.
  void set_homework(const std::string& yaml);
  /// Returns the reply.
  grader::HttpReply hand_in_to(const std::string& who, const std::string& source) const;
  /// Returns the submission, once it is judged.
  Json judged(const std::string& who, const std::string& source) const;
  /// "kim=100 lee=0"
  std::string course_scores();

  /// Starts one of tests/providers, and returns its address.
  std::string start_provider(const std::string& script);
  /// Restarts the daemon with a platform that it starts.
  void serve_with_platform(const std::string& server_settings = "");
  /// Takes the steps of a browser up to the launch's reply. `hint` is as in platform.cjs.
  grader::HttpReply launch_from_platform(const Json& hint, bool keeps_cookie = true, int times = 1) const;
  /// After the changes given.
  Json platform_state(const Json& changes = Json::object()) const;

  inline static const std::string kHomework = "courses/cs101/assignments/hw1";
  std::string platform;

 private:
  std::vector<std::unique_ptr<sandbox::Process>> providers_;
  int edits_ = 0;
};

/// A time so many seconds from now, for a YAML file.
std::string in_seconds(int seconds);
/// The value of a reply's header; empty if there is none.
std::string header_of(const grader::HttpReply& reply, const std::string& name);

}  // namespace support
