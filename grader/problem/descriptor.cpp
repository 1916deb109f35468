#include "problem/descriptor.h"

#include <fmt/format.h>

#include <array>

#include "io/text.h"

namespace grader {

Strings TestFiles::arguments_for(const Validator& validator) const {
  const auto found = validator_arguments.find(validator_arguments.contains("") ? "" : validator.name);
  return concatenated(found == validator_arguments.end() ? Strings() : found->second, arguments);
}

std::string read_test_file(const fs::path& path) {
  if (path == kNoInput) return "";
  return read_text(path, kMaxTestBytes);
}

std::string Descriptor::warning_of_strays() const {
  if (authoring.stray_files.empty()) return "";
  Strings names;
  for (const fs::path& file : authoring.stray_files) {
    if (names.size() < 5) names.push_back(printable(file.lexically_relative(testdata).native()));
  }
  return fmt::format("problem {}: no test uses {}{}; a test is NAME.in with NAME.ans", id, join(names, ", "),
                     authoring.stray_files.size() > names.size() ? ", and more" : "");
}

std::string Descriptor::read_test(const fs::path& file) const {
  if (test_text == TestText::bytes && file != kNoInput) return read_file(file, kMaxTestBytes);
  std::string text = read_test_file(file);
  if (test_text == TestText::whole_lines && !text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

void Descriptor::also_hold(const std::shared_ptr<const void>& other) {
  hold = std::make_shared<const std::array<std::shared_ptr<const void>, 2>>(std::array{hold, other});
}

std::string describe_time_limit(const Limits& limits, std::optional<double> multiple) {
  const std::string time = format_duration(limits.time);
  return multiple ? fmt::format("{} times the reference's time, and at least {}", *multiple, time) : time;
}

}  // namespace grader
