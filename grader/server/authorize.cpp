#include "server/authorize.h"

namespace grader {

bool authorize(const User* who, Action action, const Resource& resource) {
  if (who == nullptr) return action == Action::check_health;
  switch (action) {
    case Action::check_health:
    case Action::take_part:
    case Action::submit:
      return true;
    case Action::read_submission:
      return who->staff || resource.owner == who->name;
    case Action::run_all_tests:
    case Action::read_hidden_tests:
    case Action::read_class:
    case Action::rejudge:
    case Action::monitor:
      return who->staff;
  }
  return false;
}

}  // namespace grader
