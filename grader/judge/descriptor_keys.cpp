#include "judge/descriptor_keys.h"

#include "core/bundled.h"
#include "judge/checks/check.h"
#include "judge/tasks/task.h"

namespace grader {

std::vector<DescriptorKey> descriptor_keys() {
  std::vector<DescriptorKey> keys{checks_key()};
  for (const TaskType& type : Bundled<TaskType>::all()) {
    if (type.key) keys.emplace_back(*type.key).replaces_tests = type.lists_tests;
  }
  return keys;
}

}  // namespace grader
