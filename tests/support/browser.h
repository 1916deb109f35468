#pragma once

#include "io/json.h"
#include "sandbox/process.h"
#include "tests/support/host.h"

namespace support {

/// A tab of headless Chromium, which web/tests/support/remote_tab.js drives. Finding an element waits for it
/// to appear.
class Browser {
 public:
  static bool installed();

  explicit Browser(const Folder& home);
  ~Browser();

  void open(const std::string& url) { call("open", {url}); }
  /// Elements are named by XPath.
  void click(const std::string& element) { call("click", {element}); }
  /// A line break presses Enter.
  void type(const std::string& element, const std::string& text) { call("type", {element, text}); }
  void press(const std::string& element, const std::string& key) { call("press", {element, key}); }
  std::string text(const std::string& element) { return call("text", {element}); }
  /// What follows happens in the page's first frame, or in the window that it has opened.
  void enter_frame() { call("enterFrame"); }
  void enter_new_window() { call("enterNewWindow"); }
  /// Runs the body of an async function in the page, and returns its result.
  grader::Json run(const std::string& script) { return call("run", {script}); }

 private:
  grader::Json call(const std::string& command, const grader::Strings& arguments = {});

  std::unique_ptr<sandbox::Process> driver_;
  std::string address_;
};

}  // namespace support
