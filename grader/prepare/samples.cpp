#include "prepare/samples.h"

#include "io/text.h"
#include "judge/tasks/task.h"

namespace grader {

std::vector<Sample> samples_of(const Descriptor& descriptor, const Problem& snapshot,
                               std::uintmax_t max_bytes) {
  std::vector<Sample> samples;
  if (!type_of(snapshot.task).has_plain_tests) return samples;
  for (const TestCase& test : snapshot.tests) {
    if (test.visible && matches_any(descriptor.samples, test.name) &&
        fs::file_size(test.input.path) + fs::file_size(test.answer.path) <= max_bytes)
      samples.push_back(
          {test.name, printable(read_own_file(test.input.path)), printable(read_own_file(test.answer.path))});
  }
  return samples;
}

}  // namespace grader
