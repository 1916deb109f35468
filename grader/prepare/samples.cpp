

#include "prepare/samples.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "io/shell_words.h"
#include "io/text.h"
#include "judge/tasks/task.h"

namespace grader {

namespace {

std::string code_block(const std::string& title, const std::string& text) {
  return fmt::format("\n\n**{}**\n\n    {}\n\n", title,
                     replace_all(text.substr(0, text.find_last_not_of('\n') + 1), "\n", "\n    "));
}

std::string markdown_of(const Sample& sample) {
  if (!sample.interaction.empty()) return code_block("Sample interaction", sample.interaction);
  std::string text = code_block("Sample input", sample.input) + code_block("Sample output", sample.answer);
  for (const auto& [title, content] : sample.attachments) text += code_block(title, content);
  return text;
}

void attach_to(Sample& sample, const TestCase& test, std::uintmax_t max_bytes) {
  const auto content_of = [&](const Blob& blob) {
    return fs::file_size(blob.path) <= max_bytes ? printable(read_test_file(blob.path))
                                                 : "[too long to show]";
  };
  if (!test.arguments.empty())
    sample.attachments.emplace_back("Arguments", printable(shell_line(test.arguments)));
  for (const auto& [name, blob] : test.files)
    sample.attachments.emplace_back("Reads " + printable(name), content_of(blob));
  for (const auto& [name, blob] : test.writes)
    sample.attachments.emplace_back("Writes " + printable(name), content_of(blob));
}

}  // namespace

std::vector<Sample> samples_of(const Descriptor& descriptor, const Problem& snapshot,
                               std::uintmax_t max_bytes) {
  std::vector<Sample> samples;
  for (std::size_t i = 0; i < descriptor.tests.size(); ++i) {
    const TestCase& test = snapshot.tests[i];
    const TestFiles& files = descriptor.tests.at(i);
    if (!test.visible || !matches_any(descriptor.samples, test.name)) continue;
    const fs::path& input = files.shown_input.empty() ? test.input.path : files.shown_input;
    const fs::path& answer = files.shown_answer.empty() ? test.answer.path : files.shown_answer;
    if (!files.interaction.empty()) {
      if (fs::file_size(files.interaction) <= max_bytes)
        samples.push_back({.name = test.name, .interaction = printable(read_test_file(files.interaction))});
    } else if ((type_of(snapshot.task).has_plain_tests || !files.shown_input.empty()) &&
               fs::file_size(input) + fs::file_size(answer) <= max_bytes) {
      samples.push_back({test.name, printable(read_test_file(input)), printable(read_test_file(answer))});
      attach_to(samples.back(), test, max_bytes);
    }
  }
  return samples;
}

std::size_t place_samples(Statement& statement, const std::vector<Sample>& samples) {
  std::string& text = statement.markdown;
  std::size_t placed = 0;
  for (std::size_t at = 0;
       (at = std::min(text.find(kNextSample, at), text.find(kRemainingSamples, at))) != std::string::npos;) {
    const bool takes_one = std::string_view(text).substr(at).starts_with(kNextSample);
    std::string shown;
    while (placed < samples.size() && (!takes_one || shown.empty())) shown += markdown_of(samples[placed++]);
    text.replace(at, (takes_one ? kNextSample : kRemainingSamples).size(), shown);
    at += shown.size();
  }
  return placed;
}

}  // namespace grader
