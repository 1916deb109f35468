#include "search/secrecy.h"

#include <string>

#include "core/problem.h"
#include "core/strings.h"
#include "io/files.h"
#include "io/hash.h"
#include "judge/judge.h"

namespace grader {

TestInputs::TestInputs(const Problem& problem, const InputSource& source) : source_(source) {
  for (const TestCase& test : problem.tests) {
    const bool is_small = fs::file_size(test.input.path) <= kMaxTrialOutputBytes;
    is_visible_[is_small ? key_of(read_own_file(test.input.path)) : test.input.hash] |= test.visible;
  }
}

bool TestInputs::hides(const std::string& input) const {
  const auto found = is_visible_.find(key_of(input));
  return found != is_visible_.end() && !found->second;
}

std::string TestInputs::key_of(const std::string& input) const {
  return hash_of(input.size() <= kMaxTrialOutputBytes ? join(split_words(source_.respelled(input)), " ")
                                                      : input);
}

}  // namespace grader
