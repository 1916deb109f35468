#include "tests/support/browser.h"

#include <unistd.h>

#include "io/http_client.h"

namespace support {
namespace {

using grader::Json;

/// Empty if it is not on the PATH.
fs::path on_path(const char* program) {
  const char* folders = std::getenv("PATH");
  for (const fs::path folder : grader::split(folders == nullptr ? "" : folders, ':')) {
    if (fs::exists(folder / program)) return folder / program;
  }
  return {};
}

}  // namespace

bool Browser::installed() {
  return !on_path("chromium").empty();
}

Browser::Browser(const Folder& home) {
  const sandbox::Fd output = sandbox::open_path(home / "driver.txt", O_WRONLY | O_CREAT | O_TRUNC);
  driver_ = std::make_unique<sandbox::Process>(
      grader::Strings{on_path("node"), GRADER_SOURCE "/web/tests/support/remote_tab.js"},
      sandbox::Process::Options{.output = output.get()});
  if (!eventually([&] { return read(home / "driver.txt").ends_with('\n'); }))
    throw std::runtime_error(
        "the browser did not start; `scripts/install-npm-packages web` installs its driver");
  address_ = "http://127.0.0.1:" + grader::split_words(read(home / "driver.txt")).back() + "/";
}

Browser::~Browser() {
  grader::http_request("POST", address_ + "close", {}, "[]");
}

Json Browser::call(const std::string& command, const grader::Strings& arguments) {
  const grader::HttpReply reply =
      grader::http_request("POST", address_ + command, {}, Json(arguments).dump());
  if (reply.status != 200) throw std::runtime_error(command + ": " + reply.body.substr(0, 400));
  return Json::parse(reply.body);
}

}  // namespace support
