#include "plugin/token_checker.h"

#include <fmt/core.h>
#include <unistd.h>

#include <array>

#include "io/text.h"
#include "sandbox/posix.h"

namespace grader {
namespace {

constexpr int kEnd = -1;
/// How much of a token a message shows, before and after the first difference.
constexpr std::size_t kContext = 30;

class TokenStream {
 public:
  explicit TokenStream(const std::filesystem::path& path) : file_(sandbox::open_path(path, O_RDONLY)) {}

  /// Moves to the next token. False if there is none.
  bool skip_blanks() {
    for (; is_blank(peek()); ++at_) {
      if (peek() == '\n') ++line_;
    }
    return peek() != kEnd;
  }

  /// The current token's next byte, or kEnd.
  int next() { return is_blank(peek()) ? kEnd : peek(); }
  void advance() { ++at_; }
  std::int64_t line() const { return line_; }

  /// The current token for a message, given the part of it that has been read.
  std::string quote(std::string token) {
    const std::size_t shown = token.size() + kContext;
    for (; next() != kEnd && token.size() <= shown; advance()) token += static_cast<char>(next());
    return "'" + excerpt(token, shown) + "'";
  }

 private:
  static bool is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

  int peek() {
    if (at_ == size_) {
      size_ = sandbox::check(read(file_.get(), buffer_.data(), buffer_.size()), "read an output");
      at_ = 0;
    }
    return at_ == size_ ? kEnd : buffer_[at_];
  }

  sandbox::Fd file_;
  std::array<unsigned char, 1 << 15> buffer_{};
  std::size_t at_ = 0;
  std::size_t size_ = 0;
  std::int64_t line_ = 1;
};

}  // namespace

CheckResult TokenChecker::check(const CheckFiles& files) const {
  TokenStream answer(files.answer);
  TokenStream output(files.output);
  std::string common;
  for (bool first = true;; first = false) {
    const bool wanted = answer.skip_blanks();
    const bool given = output.skip_blanks();
    if (!wanted && !given) return {.accepted = true};
    if (!given) {
      return {false, fmt::format("line {}: expected {}, but {}", answer.line(), answer.quote(""),
                                 first ? "nothing was printed" : "the output ended")};
    }
    if (!wanted) {
      return {false, fmt::format("line {}: expected the end of the output, found {}", output.line(),
                                 output.quote(""))};
    }
    common.clear();
    for (; answer.next() == output.next() && answer.next() != kEnd; answer.advance(), output.advance()) {
      if (common.size() == 2 * kContext) common.replace(0, kContext, "...");
      common += static_cast<char>(answer.next());
    }
    if (answer.next() != output.next()) {
      return {false, fmt::format("line {}: expected {}, found {}", output.line(), answer.quote(common),
                                 output.quote(common))};
    }
  }
}

}  // namespace grader
