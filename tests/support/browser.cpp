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
  return !on_path("chromium").empty() && !on_path("chromedriver").empty();
}

Browser::Browser(const Folder& home) {
  const sandbox::Fd output = sandbox::open_path(home / "driver.txt", O_WRONLY | O_CREAT | O_TRUNC);
  driver_ = std::make_unique<sandbox::Process>(grader::Strings{on_path("chromedriver"), "--port=0"},
                                               sandbox::Process::Options{.output = output.get()});
  const std::string started = "successfully on port ";
  if (!eventually([&] { return grader::contains(read(home / "driver.txt"), started); }))
    throw std::runtime_error("ChromeDriver did not start");
  const std::string said = read(home / "driver.txt");
  session_ =
      "http://127.0.0.1:" + std::to_string(std::stoi(said.substr(said.find(started) + started.size()))) +
      "/session";

  grader::Strings flags{"--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--user-data-dir=" + (home / "browser").string()};
  if (geteuid() == 0) flags.emplace_back("--no-sandbox");
  Json wanted;
  wanted["capabilities"]["alwaysMatch"] = {
      {"goog:chromeOptions", {{"binary", on_path("chromium").string()}, {"args", flags}}},
      {"timeouts", {{"implicit", 40'000}}}};
  session_ += "/" + call("POST", "", wanted).at("sessionId").get<std::string>();
}

Browser::~Browser() {
  grader::http_request("DELETE", session_, {});
}

void Browser::enter_frame() {
  find("//iframe");
  call("POST", "/frame", {{"id", 0}});
}

void Browser::enter_new_window() {
  const Json present = call("GET", "/window");
  Json windows;
  eventually([&] { return (windows = call("GET", "/window/handles")).size() > 1; });
  call("POST", "/window", {{"handle", windows.back() == present ? windows.front() : windows.back()}});
}

Json Browser::call(const std::string& method, const std::string& path, const Json& body) {
  const grader::HttpReply reply =
      grader::http_request(method, session_ + path, {"Content-Type: application/json"}, body.dump());
  if (reply.status != 200) throw std::runtime_error(path + ": " + reply.body.substr(0, 400));
  return Json::parse(reply.body).at("value");
}

std::string Browser::find(const std::string& element) {
  return "/element/" +
         call("POST", "/element", {{"using", "xpath"}, {"value", element}}).begin()->get<std::string>();
}

void Browser::open(const std::string& url) {
  call("POST", "/url", {{"url", url}});
}

void Browser::click(const std::string& element) {
  call("POST", find(element) + "/click");
}

void Browser::type(const std::string& element, const std::string& keys) {
  call("POST", find(element) + "/value", {{"text", keys}});
}

std::string Browser::text(const std::string& element) {
  return call("GET", find(element) + "/text");
}

Json Browser::run(const std::string& script) {
  return call("POST", "/execute/sync", {{"script", script}, {"args", Json::array()}});
}

}  // namespace support
