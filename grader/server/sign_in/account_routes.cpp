// A user's own tokens, and who may create courses.
#include <fmt/format.h>

#include "core/error.h"
#include "io/text.h"
#include "server/routes.h"
#include "server/sign_in/sessions.h"
#include "store/credentials.h"
#include "store/tokens.h"

namespace grader {

namespace {

constexpr std::size_t kMaxTokens = 20;

}  // namespace

Response get_tokens(const Call& call) {
  Json tokens = Json::array();
  for (const TokenEntry& token : tokens_of(call.service.store, call.user))
    tokens.push_back({{"id", token.id}, {"label", token.label}, {"time", time_json(token.time)}});
  return json_reply(
      {{"tokens", tokens}, {"has_password", !password_hash_of(call.service.store, call.user.name).empty()}});
}

Response post_token(const Call& call) {
  const std::string label = excerpt(trim(text_at(call.json_body(), "label")), 100);
  if (label.empty()) throw InputError("label: say what the token is for");
  if (tokens_of(call.service.store, call.user).size() >= kMaxTokens)
    throw InputError(fmt::format("a user has at most {} tokens; revoke one", kMaxTokens));
  return json_reply({{"token", add_token(call.service.store, call.user, label)}}, 201);
}

Response delete_token(const Call& call) {
  const std::int64_t id = call.numeric_id();
  if (id == 0 && password_hash_of(call.service.store, call.user.name).empty())
    throw InputError("choose a password first, so that you can still sign in");
  remove_token(call.service.store, call.user, id);
  return json_reply(Json::object());
}

Response get_course_creators(const Call& call) {
  Json users = Json::array();
  for (const User& user : list_users(call.service.store)) {
    if (!user.revoked && authorize(&user, Action::create_course))
      users.push_back({{"name", user.name}, {"full_name", user.full_name}, {"staff", user.staff}});
  }
  return json_reply({{"users", users}});
}

Response put_course_creator(const Call& call) {
  Store& store = call.service.store;
  const std::string name = name_as_known(store, call.path.at("user"));
  allow_to_create_courses(store, name, true);
  return json_reply({{"name", name},
                     {"link", can_sign_in(store, name) ? Json()
                                                       : Json(invitation_link(call.service.sign_in.url,
                                                                              invite_user(store, name)))}});
}

Response delete_course_creator(const Call& call) {
  if (!user_named(call.service.store, call.path.at("user"))) throw HttpError(404, "there is no such user");
  allow_to_create_courses(call.service.store, call.path.at("user"), false);
  return json_reply(Json::object());
}

}  // namespace grader
