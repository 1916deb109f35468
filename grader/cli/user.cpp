#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/context.h"
#include "course/roster.h"
#include "io/csv.h"
#include "io/json.h"
#include "io/log.h"
#include "io/text.h"

namespace grader {
namespace {

int print_token(Context& context, const std::string& token) {
  if (!token.empty()) context.terminal.line(token);
  context.print_json({{"name", context.arguments.user}, {"token", token.empty() ? Json() : Json(token)}});
  return kDone;
}

}  // namespace

int run_user_add(Context& context) {
  const std::string& name = context.arguments.user;
  const std::string token = add_users(context.store(), {{.name = name, .staff = context.arguments.staff}})[0];
  if (token.empty())
    throw InputError(fmt::format("the user '{}' exists; `grader user reset` gives them a new token", name));
  return print_token(context, token);
}

int run_user_reset(Context& context) {
  return print_token(context, revoke_token(context.store(), context.arguments.user, true));
}

int run_user_revoke(Context& context) {
  return print_token(context, revoke_token(context.store(), context.arguments.user, false));
}

int run_user_import(Context& context) {
  const Arguments& arguments = context.arguments;
  if (!arguments.encoding.empty()) require_known_encoding(arguments.encoding);
  std::vector<User> users;
  for (const RosterEntry& person : read_roster(arguments.roster, arguments.encoding))
    users.push_back({.name = person.ids[0], .full_name = person.name});
  const Strings tokens = add_users(context.store(), users);
  std::string text = std::string(kByteOrderMark) + csv_row({"id", "name", "token"});
  Json added = Json::array();
  for (std::size_t i = 0; i < users.size(); ++i) {
    if (tokens[i].empty()) continue;
    text += csv_row({users[i].name, users[i].full_name, tokens[i]});
    added.push_back({{"name", users[i].name}, {"full_name", users[i].full_name}, {"token", tokens[i]}});
  }
  context.terminal.write(arguments.json ? json_text({{"users", added}}) : text);
  log_info(fmt::format("added {}; {} existed, and keep their tokens", count_of(added.size(), "student"),
                       users.size() - added.size()));
  return kDone;
}

int run_user_list(Context& context) {
  Json users = Json::array();
  for (const User& user : list_users(context.store())) {
    context.terminal.line({{fmt::format("{:<16} {:<8}", user.name, user.staff ? "staff" : "student")},
                           {user.revoked ? "revoked " : "", Style::caution},
                           {user.full_name}});
    users.push_back({{"name", user.name},
                     {"full_name", user.full_name},
                     {"staff", user.staff},
                     {"revoked", user.revoked}});
  }
  context.print_json({{"users", users}});
  return kDone;
}

}  // namespace grader
