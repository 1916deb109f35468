#include "author/harden.h"

#include <fmt/core.h>

#include "author/regen.h"
#include "cli/commands.h"
#include "cli/searching.h"
#include "io/files.h"
#include "io/json.h"
#include "io/text.h"
#include "plugin/sources.h"

namespace grader {
namespace {

using Fate = Hardening::Fate;

struct Heading {
  Fate fate;
  const char* key;
  const char* words;
};
constexpr std::array<Heading, 4> kHeadings{{{Fate::caught_already, "caught", "caught by the tests already"},
                                            {Fate::newly_caught, "newly_caught", "newly caught"},
                                            {Fate::no_difference_found, "no_difference",
                                             "with no difference found, which does not prove them right"},
                                            {Fate::does_not_compile, "not_compiled", "that do not compile"}}};

/// A folder is one solution if just one program starts in it, and otherwise a collection of them.
void add_solutions(const fs::path& path, const Context& context, std::vector<Mutant>& suspects) {
  const Registry& registry = context.registry;
  std::size_t starts = 0;
  for (const fs::path& file : fs::is_directory(path) ? files_under(path) : std::vector<fs::path>()) {
    const Language* language = registry.language_of(file);
    if (language == nullptr) continue;
    if (!language->entry.imports.empty() ||
        has_entry_point({file, read_text(path / file, kMaxSourceBytes)}, *language))
      ++starts;
  }
  if (starts <= 1) {
    suspects.push_back(
        {printable(path.native()), read_submission({path}, {"", context.arguments.encoding}, registry)});
    return;
  }
  const auto is_source = [&](const fs::path& file) { return registry.language_of(file) != nullptr; };
  for (const fs::path& entry : entries_of(path)) {
    if (fs::is_directory(entry) ? std::ranges::any_of(files_under(entry), is_source) : is_source(entry))
      add_solutions(entry, context, suspects);
  }
}

Json print_hardening(Terminal& terminal, const Hardening& hardening, bool written) {
  Json json = Json::object();
  for (const Heading& heading : kHeadings) {
    const auto count = std::ranges::count(hardening.suspects, heading.fate, &Hardening::Suspect::fate);
    terminal.line({{fmt::format("{:>4} ", count), Style::strong}, {heading.words}});
    Json& list = json[heading.key] = Json::array();
    for (const Hardening::Suspect& suspect : hardening.suspects) {
      if (suspect.fate != heading.fate) continue;
      list.push_back({{"name", suspect.name}, {"test", suspect.test.empty() ? Json() : Json(suspect.test)}});
      if (heading.fate == Fate::newly_caught)
        terminal.line({{"       " + suspect.name}, {"  by " + suspect.test, Style::faint}});
      if (heading.fate == Fate::no_difference_found)
        terminal.line({{"       " + suspect.name, Style::faint}});
    }
  }
  json["tests"] = Json::array();
  for (const Hardening::NewTest& test : hardening.tests) {
    const bool is_short = test.input.size() + test.answer.size() < 400;
    terminal.line({{test.name, Style::strong},
                   {is_short ? "" : ", " + format_size(std::ssize(test.input)), Style::faint}});
    if (is_short) terminal.block(test.input, 4);
    json["tests"].push_back({{"name", test.name},
                             {"input", is_short ? Json(test.input) : Json()},
                             {"answer", is_short ? Json(test.answer) : Json()}});
  }
  if (!hardening.tests.empty())
    terminal.line(fmt::format(fmt::runtime(written ? "Added {}." : "--write adds {}."),
                              count_of(hardening.tests.size(), "test")));
  json["written"] = written && !hardening.tests.empty();
  return json;
}

}  // namespace

int run_harden(Context& context) {
  const Arguments& arguments = context.arguments;
  const Descriptor descriptor = context.catalog.find(arguments.problem);
  if (arguments.write) require_writable(descriptor);
  std::vector<Mutant> given;
  for (const std::string& path : arguments.files) add_solutions(path, context, given);
  SearchOptions options = search_options(context, std::chrono::seconds(3));
  options.threads = 1;
  const Problem problem = searchable_snapshot(context, descriptor);
  if (problem.search.input_format.empty() && !problem.search.generator) {
    throw InputError(
        fmt::format("problem {} has neither an 'input' description nor a 'generator' to make new inputs with",
                    problem.id));
  }
  const Submission& reference = *problem.search.reference;
  std::vector<Mutant> suspects =
      mutants_of(reference, context.registry.languages.at(reference.language), arguments.mutants);
  context.terminal.line({{problem.id + "  " + problem.title, Style::strong},
                         {fmt::format("  ({} of the reference, {})", count_of(suspects.size(), "mutant"),
                                      count_of(given.size(), "solution")),
                          Style::faint}});
  suspects.insert(suspects.end(), given.begin(), given.end());

  const Hardening hardening =
      harden(descriptor, problem, suspects, options, context.runner(),
             [&](std::size_t done) { context.terminal.status(progress_bar(done, suspects.size())); });
  if (arguments.write) write_new_tests(descriptor, hardening, context.runner());
  context.terminal.status("");
  Json json{{"problem", problem.id}};
  json.update(print_hardening(context.terminal, hardening, arguments.write));
  context.print_json(json);
  return arguments.write || hardening.tests.empty() ? kDone : kNotAccepted;
}

}  // namespace grader
