#include "server/problem_listing.h"

#include <md4c-html.h>

#include "io/json.h"
#include "io/text.h"
#include "problem/statements.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxSampleBytes = 8 * kKiB;

/// Raw HTML is shown as text. The page removes links that are not http.
std::string html_of(const std::string& markdown) {
  std::string html;
  const auto append = [](const char* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  md_html(markdown.data(), markdown.size(), append, &html,
          MD_FLAG_NOHTML | MD_FLAG_LATEXMATHSPANS | MD_FLAG_TABLES, 0);
  return html;
}

}  // namespace

ProblemListing listing_of(const Descriptor& problem, const Problem* snapshot) {
  const Json summary{{"id", problem.id},
                     {"title", problem.title},
                     {"limits", snapshot == nullptr ? problem.limits : snapshot->limits},
                     {"max_score", json_number(problem.points())}};
  Json statements = Json::array();
  for (const Statement& statement : read_statements(problem)) {
    statements.push_back({{"language", statement.language}, {"html", html_of(statement.markdown)}});
  }
  Json page = summary;
  page["statements"] = statements;
  page["samples"] = Json::array();
  for (const TestCase& test : snapshot == nullptr ? std::vector<TestCase>() : snapshot->tests) {
    // A package's other visible tests are for those who have failed them.
    const bool is_sample = problem.package ? test.name.starts_with("sample/") && test.visible : test.visible;
    if (!is_sample || problem.checking.interactor ||
        fs::file_size(test.input.path) + fs::file_size(test.answer.path) > kMaxSampleBytes)
      continue;
    page["samples"].push_back({{"name", test.name},
                               {"input", printable(read_own_file(test.input.path))},
                               {"answer", printable(read_own_file(test.answer.path))}});
  }
  return {printable(problem.id), json_text(summary, true), json_text(page, true)};
}

}  // namespace grader
