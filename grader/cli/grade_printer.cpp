#include "cli/grade_printer.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/strings.h"
#include "core/units.h"
#include "core/verdict.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::size_t kIndent = 8;

std::string out_of(double score, double max_score) {
  return format_number(score) + (max_score == 0 && score != 0 ? "" : "/" + format_number(max_score));
}

}  // namespace

GradePrinter::GradePrinter(Terminal& terminal, const std::string& heading, const Language& language,
                           const std::vector<TestCase>& tests)
    : terminal_(terminal),
      heading_(heading),
      language_(language),
      total_(tests.size()),
      name_width_(tests.empty() ? 32 : 0) {
  for (const TestCase& test : tests) name_width_ = std::clamp<std::size_t>(test.name.size(), name_width_, 40);
  terminal_.status(tests.empty() ? "waiting for the result" : "compiling");
}

void GradePrinter::show_progress() {
  terminal_.status(total_ == 0 ? "judging" : progress_bar(finished_, total_));
}

JudgeEvents GradePrinter::events() {
  return {[this](const Grade& grade) { print_heading(grade); },
          [this](const TestResult& test) { print_test(test); }};
}

void GradePrinter::print_heading(const Grade& grade) {
  terminal_.line({{heading_, Style::strong},
                  {grade.report ? ""
                                : fmt::format("  ({}, {}, {})", language_.name,
                                              format_duration(Milliseconds(grade.time_limit_ms)),
                                              format_size(grade.memory_limit_kib * kKiB)),
                   Style::faint}});
  terminal_.block(grade.compile_log, 2);
  show_progress();
}

void GradePrinter::print_test(const TestResult& test) {
  ++finished_;
  show_progress();
  if (test.verdict == Verdict::skipped) {
    ++skipped_in_a_row_;
    return;
  }
  print_skipped();
  terminal_.line(
      {{fmt::format("  {:<6}", code_of(test.verdict)), style_of(test.verdict)},
       {test.has_usage ? fmt::format("{:<{}} {:>6} ms {:>8.1f} MiB", test.name, name_width_, test.time_ms,
                                     static_cast<double>(test.memory_kib) / kKiB)
                       : test.name},
       {test.max_score || test.score ? "  " + out_of(test.score.value_or(0), test.max_score.value_or(0))
                                     : ""},
       {test.share && test.share != 1 && !test.score
            ? fmt::format("  {}% of its points", format_number(100 * *test.share))
            : "",
        Style::caution}});
  if (test.verdict != Verdict::accepted || test.share_earned() < 1 || test.score)
    terminal_.block(test.message, kIndent, style_of(test.verdict));
  if (test.errors != std::exchange(last_errors_, test.errors))
    terminal_.block(test.errors, kIndent, Style::faint);
}

void GradePrinter::print_skipped() {
  if (skipped_in_a_row_ == 0) return;
  terminal_.line({{fmt::format("  SKIP  {} that cannot change the score (--all runs them)",
                               count_of(std::exchange(skipped_in_a_row_, 0), "test")),
                   Style::faint}});
}

void GradePrinter::print_summary(const Grade& grade) {
  terminal_.status("");
  print_skipped();
  const Terminal::Span verdict{fmt::format("{}  {}", code_of(grade.verdict), words_for(grade.verdict)),
                               style_of(grade.verdict)};
  for (const Printout& printout :
       grade.report&& grade.score ? grade.report->printouts : std::vector<Printout>()) {
    terminal_.line({{"  " + printout.title, Style::strong}});
    terminal_.block(first_lines(printout.text, 40), kIndent,
                    printout.disclosure == Disclosure::at_once ? Style::plain : Style::faint);
  }
  if (!grade.score) {
    terminal_.line({verdict, {", not scored: " + grade.message}});
    return;
  }
  for (const CheckResult& check : grade.checks) {
    terminal_.line({{check.passed ? "  ok    " : "  FAIL  ", check.passed ? Style::good : Style::bad},
                    {check.name},
                    {check.max_score > 0 ? "  " + out_of(check.score, check.max_score) : ""}});
    terminal_.block(check.message, kIndent);
  }
  terminal_.line("");
  if (grade.verdict != Verdict::compile_error && grade.groups.size() > 1) {
    Strings groups;
    for (const GroupResult& group : grade.groups) {
      if (group.max_score > 0) groups.push_back(group.name + " " + out_of(group.score, group.max_score));
    }
    terminal_.line({{join(groups, ", "), Style::faint}});
  }
  const TestResult* failure = grade.first_failure();
  const std::string usage = fmt::format(", {}, {}", format_duration(Milliseconds(grade.time_ms)),
                                        format_size(grade.memory_kib * kKiB));
  terminal_.line({verdict,
                  {failure == nullptr || grade.verdict == Verdict::accepted ? "" : " on " + failure->name},
                  {(grade.cost ? ", cost " + format_number(*grade.cost) : "") + ", score " +
                       out_of(*grade.score, grade.max_score),
                   Style::strong},
                  {grade.verdict == Verdict::accepted ? usage : ""}});
}

}  // namespace grader
