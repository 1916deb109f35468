#include "cli/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "io/environment.h"
#include "io/text.h"

namespace grader {
namespace {

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment_variable("TERM") != "dumb";
}

}  // namespace

Terminal::Terminal(bool quiet)
    : quiet_(quiet),
      colour_(is_capable_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty()),
      live_(is_capable_terminal(STDERR_FILENO)) {}

void Terminal::line(std::initializer_list<Span> spans) {
  if (quiet_) return;
  constexpr std::array kCodes{"", "32", "31", "33", "2", "1"};  // in the order of Style
  std::string text;
  for (const Span& span : spans) {
    const bool styled = colour_ && span.style != Style::plain;
    text += styled ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes.at(static_cast<std::size_t>(span.style)),
                                 printable(span.text))
                   : printable(span.text);
  }
  write(text + "\n");
}

void Terminal::block(const std::string& text, std::size_t indent, Style style) {
  if (trim(text).empty()) return;
  for (const std::string& each : split(text.substr(0, text.find_last_not_of('\n') + 1), '\n')) {
    line({{std::string(indent, ' ') + each, style}});
  }
}

void Terminal::write(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (!status_.empty()) draw_status("");
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  if (!status_.empty()) draw_status(status_);
}

void Terminal::write_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  for (std::string line; std::getline(file, line);) write(line + "\n");
}

void Terminal::status(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (!live_ || text == status_) return;
  status_ = text;
  draw_status(text);
}

void Terminal::draw_status(const std::string& text) const {
  // A line that wrapped could not be erased.
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  std::fputs(("\r\x1b[K" + excerpt(text, size.ws_col > 8 ? size.ws_col - 4 : 76)).c_str(), stderr);
}

Style style_of(Verdict verdict) {
  if (verdict == Verdict::accepted) return Style::good;
  if (verdict == Verdict::skipped) return Style::faint;
  return verdict == Verdict::judge_error ? Style::caution : Style::bad;
}

std::string progress_bar(std::size_t done, std::size_t total) {
  constexpr std::size_t kWidth = 24;
  const std::size_t filled = total == 0 ? kWidth : kWidth * done / total;
  return fmt::format("[{}{}] {}/{}", std::string(filled, '#'), std::string(kWidth - filled, '-'), done,
                     total);
}

}  // namespace grader
