#include "judge/tasks/checker_reply.h"

#include <stdexcept>

#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"

namespace grader {
namespace {

std::string as_message(std::string_view text) {
  return excerpt(replace_all(trim(text.substr(0, 4096)), "\n", " "), 1000);
}

double score_in(std::string_view text) {
  const std::optional<double> score = parse_number(text);
  if (!score) throw std::invalid_argument("gave '" + excerpt(trim(text)) + "' as a score");
  return *score;
}

/// What follows `start` on the last line that begins with it, up to any of `ends`.
std::optional<std::string> after_line_start(std::string_view text, std::string_view start,
                                            std::string_view ends) {
  std::optional<std::string> found;
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with(start))
      found = line.substr(start.size(), line.find_first_of(ends, start.size()) - start.size());
  }
  return found;
}

}  // namespace

std::optional<CheckerResult> read_testlib_reply(int status, std::string_view errors) {
  CheckerResult result{.message = as_message(errors)};
  // _pc(n) exits with n, or with 50 + n, which collides with the verdicts. So the message decides.
  if (const auto percent = after_line_start(errors, "partially correct (", ")");
      percent && errors.starts_with("partially")) {
    result.score = {.value = score_in(*percent), .out_of = 100, .scalable = true, .decides_verdict = true};
  } else if (status == 7) {
    const auto points = after_line_start(errors, "points ", " ");
    if (!points) throw std::invalid_argument("exited with status 7, and printed no 'points' line");
    result.score = {.value = score_in(*points), .out_of = 1, .scalable = true, .decides_verdict = true};
  } else if (status == 0) {
    result = {.accepted = true};
  } else if (status != 1 && status != 2 && status != 4 &&
             status != 8) {  // wrong, malformed, too long, too short
    return std::nullopt;
  }
  return result;
}

std::optional<CheckerResult> read_kattis_reply(int status, const KattisFeedback& feedback) {
  if (status != 42 && status != 43) return std::nullopt;
  if (feedback.score && feedback.score_multiplier)
    throw std::invalid_argument("wrote both score.txt and score_multiplier.txt");
  CheckerResult result{.accepted = status == 42, .message = as_message(feedback.judgemessage.value_or(""))};
  if (feedback.teammessage || feedback.judgemessage)
    result.student_message = as_message(feedback.teammessage.value_or(""));
  if (result.message.empty()) result.message = result.student_message.value_or("");
  if (feedback.score) result.score = {.value = score_in(*feedback.score), .scalable = true};
  if (feedback.score_multiplier) result.score = {.value = score_in(*feedback.score_multiplier), .out_of = 1};
  return result;
}

std::optional<CheckerResult> read_exit_status(Convention convention, int status, std::string_view printed) {
  constexpr int kPartial = 7;
  const auto with_share = [&](double share) {
    return CheckerResult{.accepted = true, .message = as_message(printed), .score = {{share, 1}}};
  };
  if ((convention == Convention::exit_status || convention == Convention::peg) && status > 1)
    return std::nullopt;
  const Strings lines = convention == Convention::peg ? split(printed, '\n') : Strings();
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const double most = parse_number(lines[i]).value_or(0);
    if (const double share = most == 0 ? 0 : parse_number(lines[i - 1]).value_or(0) / most; share > 0)
      return with_share(share);
  }
  if (convention == Convention::coci && status == kPartial) {
    const Strings parts = split(after_line_start(printed, "partial ", "\r").value_or(""), '/');
    if (parts.size() != 2 || !is_digits(parts[0]) || !is_digits(parts[1]) || score_in(parts[1]) == 0)
      throw std::invalid_argument("exited with status 7, and printed no line like 'partial 1/2'");
    return with_share(score_in(parts[0]) / score_in(parts[1]));
  }
  std::optional<CheckerResult> result = read_testlib_reply(status, printed);
  if (convention == Convention::testlib_points && status == kPartial && result && result->score) {
    result->accepted = true;
    result->score = {.value = result->score->value, .scalable = true};
  }
  return result;
}

}  // namespace grader
