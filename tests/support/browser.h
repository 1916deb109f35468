#pragma once

#include "io/json.h"
#include "sandbox/process.h"
#include "tests/support/host.h"

namespace support {

/// Headless Chromium, driven through ChromeDriver. Finding an element waits for it to appear.
class Browser {
 public:
  static bool installed();

  explicit Browser(const Folder& home);
  ~Browser();

  void open(const std::string& url);
  /// Elements are named by XPath.
  void click(const std::string& element);
  void type(const std::string& element, const std::string& keys);
  std::string text(const std::string& element);
  /// What follows happens in the page's first frame, or in the window that was opened last.
  void enter_frame();
  void enter_new_window();
  /// Runs a function body in the page, and returns its result.
  grader::Json run(const std::string& script);

 private:
  grader::Json call(const std::string& method, const std::string& path,
                    const grader::Json& body = grader::Json::object());
  std::string find(const std::string& element);

  std::unique_ptr<sandbox::Process> driver_;
  std::string session_;
};

}  // namespace support
