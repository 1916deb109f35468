#include "plugin/dmoj_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"

namespace grader {

namespace {

struct Outputs {
  std::string answer;
  std::string output;
  Json options;
};

Strings lines_in(const std::string& text, bool keeps_empty = false) {
  Strings lines = split(replace_all(text, "\r", "\n"), '\n');
  if (!keeps_empty) std::erase(lines, "");
  return lines;
}

Table words_by_line(const std::string& text) {
  Table rows;
  std::ranges::transform(lines_in(text), std::back_inserter(rows),
                         [](const std::string& line) { return split_words(line); });
  return rows;
}

/// Compares what `view` makes of each.
template <typename View>
CheckerResult alike(const Outputs& both, const View& view, const char* complaint) {
  return view(both.answer) == view(both.output) ? CheckerResult{true} : CheckerResult{false, complaint};
}

CheckerResult check_standard(const Outputs& both) {
  std::array sides{words_by_line(both.answer), words_by_line(both.output)};
  for (Table& rows : sides) std::erase(rows, Strings());
  const auto [expected, found] = std::ranges::mismatch(sides[0], sides[1]);
  if (sides[0] == sides[1]) return {true};
  const auto shown = [](auto row, const Table& rows) {
    return row == rows.end() ? "the end of the output" : "'" + excerpt(join(*row, " ")) + "'";
  };
  return {false, fmt::format("line {}: expected {}, found {}", found - sides[1].begin() + 1,
                             shown(expected, sides[0]), shown(found, sides[1]))};
}

CheckerResult check_floats(const Outputs& both, const std::string& mode) {
  const double epsilon = std::pow(10, -both.options.value("precision", 6));
  const auto is_near = [&](const std::string& expected, const std::string& found) {
    const std::optional<double> answer = parse_number(expected);
    const std::optional<double> output = parse_number(found.substr(found.starts_with('+') ? 1 : 0));
    if (!answer || !output) return expected == found;
    const bool absolutely = std::abs(*output - *answer) <= epsilon;
    const auto [low, high] = std::minmax({*answer * (1 - epsilon), *answer * (1 + epsilon)});
    if (mode == "relative") return low <= *output && *output <= high;
    return absolutely ||
           (mode != "absolute" && std::abs(*answer) >= epsilon && std::abs(1 - *output / *answer) <= epsilon);
  };
  const auto is_near_line = [&](const Strings& expected, const Strings& found) {
    return std::ranges::equal(expected, found, is_near);
  };
  if (std::ranges::equal(words_by_line(both.answer), words_by_line(both.output), is_near_line)) return {true};
  return {false, fmt::format("the output is not within {} of the answer", epsilon)};
}

CheckerResult check_sorted(const Outputs& both, bool by_words) {
  return alike(
      both,
      [&](const std::string& text) {
        Table rows = words_by_line(by_words ? join(split_words(text), "\n") : text);
        std::ranges::sort(rows);
        return rows;
      },
      "the output differs from the answer in more than its order");
}

CheckerResult count_right_lines(const Outputs& both) {
  const Strings expected = lines_in(both.answer);
  const Strings found = lines_in(both.output);
  if (found.size() > expected.size()) return {false, "the output has too many lines"};
  double right = 0;
  for (std::size_t i = 0; i < found.size(); ++i) right += trim(found[i]) == trim(expected[i]) ? 1 : 0;
  if (expected.empty()) return {true};
  return {.message = fmt::format("{} of {} are right", right, count_of(expected.size(), "line")),
          .score = {{.value = right, .out_of = expected.size(), .decides_verdict = true}}};
}

CheckerResult weigh_right_lines(const Outputs& both) {
  const Strings expected = lines_in(both.answer);
  const Strings found = lines_in(both.output);
  const auto weights = both.options.value("point_distribution", std::vector<double>{1});
  if (weights.size() != expected.size())
    throw std::runtime_error("point_distribution must have a number for each line of the answer");
  if (both.options.value("filler_lines_required", true) && found.size() != expected.size())
    return {false, "the output has the wrong number of lines"};
  double earned = 0;
  for (std::size_t i = 0; i < std::min(found.size(), expected.size()); ++i)
    earned += found[i] == expected[i] ? weights[i] : 0;
  if (earned == 0) return {false, "no line is right"};
  return {.accepted = true, .score = {{earned, std::accumulate(weights.begin(), weights.end(), 0.0)}}};
}

const std::map<std::string, CheckerResult (*)(const Outputs&)> kDmojCheckers{
    {"standard", check_standard},
    {"floats",
     [](const Outputs& both) { return check_floats(both, both.options.value("error_mode", "default")); }},
    {"floatsabs", [](const Outputs& both) { return check_floats(both, "absolute"); }},
    {"floatsrel", [](const Outputs& both) { return check_floats(both, "relative"); }},
    {"sorted",
     [](const Outputs& both) {
       return check_sorted(both, both.options.value("split_on", "") == "whitespace");
     }},
    {"unordered", [](const Outputs& both) { return check_sorted(both, true); }},
    {"linecount", count_right_lines},
    {"linematches", weigh_right_lines},
    {"identical",
     [](const Outputs& both) {
       return alike(both, std::identity(), "the output is not the answer, byte for byte");
     }},
    {"rstripped",
     [](const Outputs& both) {
       return alike(
           both,
           [&](const std::string& text) {
             Strings lines = lines_in(text, !both.options.value("filter_new_line", false));
             for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\v\f") + 1);
             return lines;
           },
           "the lines differ from the answer's");
     }},
    {"easy", [](const Outputs& both) {
       return alike(
           both,
           [](const std::string& text) {
             std::string letters = lower(join(split_words(text), ""));
             std::ranges::sort(letters);
             return letters;
           },
           "the output has other characters than the answer");
     }}};

}  // namespace

void DmojChecker::require_valid(const Strings& arguments) const {
  if (!arguments.empty() && !kDmojCheckers.contains(arguments[0]))
    throw InputError("the checker '" + excerpt(arguments[0]) + "' is not supported");
  if (arguments.size() > 1 && !Json::parse(arguments[1], nullptr, false).is_object())
    throw InputError("the checker's options must be a mapping");
}

CheckerResult DmojChecker::check(const CheckerFiles& files) const {
  const Strings& arguments = files.arguments;
  return kDmojCheckers.at(arguments.empty() ? "standard" : arguments[0])(
      {read_own_file(files.answer), read_own_file(files.output),
       arguments.size() > 1 ? Json::parse(arguments[1]) : Json::object()});
}

}  // namespace grader
