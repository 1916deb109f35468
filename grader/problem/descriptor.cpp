#include "problem/descriptor.h"

namespace grader {

Strings TestFiles::arguments_for(const Validator& validator) const {
  const auto found = validator_arguments.find(validator_arguments.contains("") ? "" : validator.name);
  return concatenated(found == validator_arguments.end() ? Strings() : found->second, arguments);
}

std::string read_test_file(const fs::path& path) {
  return read_text(path, kMaxTestBytes);
}

}  // namespace grader
