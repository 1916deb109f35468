// A team list says who works with whom in one assignment, as things stand now. Work that is handed in keeps
// the team that it had.
#pragma once

#include <map>
#include <string>

#include "core/strings.h"

namespace grader {

class TeamList {
 public:
  TeamList() = default;
  /// Takes each user's team.
  explicit TeamList(std::map<std::string, std::string> by_user) : by_user_(std::move(by_user)) {
    for (const auto& [user, team] : by_user_) members_[team].push_back(user);
  }

  const std::map<std::string, std::string>& by_user() const { return by_user_; }
  /// Empty for someone who works alone.
  std::string team_of(const std::string& user) const {
    return by_user_.contains(user) ? by_user_.at(user) : "";
  }
  /// The user is among them.
  Strings teammates_of(const std::string& user) const {
    return by_user_.contains(user) ? members_.at(by_user_.at(user)) : Strings{user};
  }

 private:
  std::map<std::string, std::string> by_user_;
  std::map<std::string, Strings> members_;
};

}  // namespace grader
