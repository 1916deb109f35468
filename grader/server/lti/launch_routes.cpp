// LTI 1.3: a platform starts an OpenID login, and then posts a signed message. That either opens an
// assignment, or asks a teacher to choose one. A class in the platform belongs to the course of the first
// teacher who does so.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/member.h"
#include "core/strings.h"
#include "course/model/course.h"
#include "io/hash.h"
#include "io/http_client.h"
#include "io/json.h"
#include "io/jwt.h"
#include "io/text.h"
#include "records/authorize.h"
#include "records/served_course.h"
#include "server/call.h"
#include "server/course_scope.h"
#include "server/http.h"
#include "server/lti/platform.h"
#include "server/routes.h"
#include "server/sign_in/key_sets.h"
#include "server/sign_in/pages.h"
#include "server/sign_in/redirects.h"
#include "server/sign_in/sessions.h"
#include "server/sign_in_settings.h"
#include "store/credentials.h"
#include "store/database.h"
#include "store/lti_links.h"
#include "store/members.h"
#include "store/store.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr const char* kLaunchPurpose = "lti launch";
constexpr const char* kOpenPurpose = "lti open";
constexpr const char* kChoicePurpose = "lti choice";
const std::string kLtiClaim = "https://purl.imsglobal.org/spec/lti/claim/";
const std::string kDeepLinkClaim = "https://purl.imsglobal.org/spec/lti-dl/claim/";

/// A message that has been verified.
struct Launch {
  const LtiPlatform& platform;
  Json claims;
  Store& store;

  const Json& claim(const std::string& name) const { return member_at(claims, kLtiClaim + name); }
  const Json& grade_service() const {
    return member_at(claims, "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint");
  }
  const Json& link_settings() const { return member_at(claims, kDeepLinkClaim + "deep_linking_settings"); }

  std::string user_name() const {
    if (platform.claim == "username") return user_name_from(store, text_at(claim("ext"), "user_username"));
    return user_name_from(store, platform.claim == "sourcedid" ? text_at(claim("lis"), "person_sourcedid")
                                                               : text_at(claims, platform.claim));
  }

  LtiContext context(const std::string& course) const {
    const Json& roster = member_at(claims, "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice");
    const bool lists_items = contains(member_at(grade_service(), "scope").dump(), "/scope/lineitem.readonly");
    return {platform.issuer,
            platform.client_id,
            printable(text_at(claim("context"), "id")),
            course,
            printable(text_at(roster, "context_memberships_url")),
            lists_items ? printable(text_at(grade_service(), "lineitems")) : ""};
  }

  std::optional<User> find_user() const {
    // A student who manages to get a teacher's name in the platform must not get their account with it.
    const std::optional<User> named = user_named(store, user_name());
    const auto is_staff_role = [](const auto& membership) { return membership.second.role != Role::student; };
    const bool is_staff =
        named && (named->staff || std::ranges::any_of(memberships_of(store, named->name), is_staff_role));
    return user_for_identity(store, identity_issuer(platform), text_at(claims, "sub"),
                             is_staff && !is_instructor(claim("roles")) ? "" : user_name());
  }

  User user() const {
    if (std::optional<User> found = find_user()) return *found;
    throw HttpError(403, user_name().empty() ? "the course system did not send your " + platform.claim +
                                                   "; see its privacy settings for this tool"
                                             : "there is no account here for '" + excerpt(user_name()) +
                                                   "'; ask the course's teacher");
  }
};

const LtiPlatform& platform_named(const Call& call, const std::string& issuer, const std::string& client_id) {
  const LtiPlatform* platform = call.service.sign_in.find_platform(issuer, client_id);
  if (platform == nullptr) throw HttpError(403, "this daemon is not configured for that course system");
  return *platform;
}

Launch verified_launch(const Call& call) {
  const Json memo = finish_redirect(call, kLaunchPurpose);
  const LtiPlatform& platform = platform_named(call, memo["issuer"], memo["client_id"]);
  Launch launch{platform,
                checked_claims(call.service.key_sets.verify(call.parameter("id_token"), platform.keys_url,
                                                            platform.origins),
                               {platform.issuer, platform.client_id, memo["nonce"]}, time_of_receipt(call)),
                call.service.store};
  if (launch.claim("version") != "1.3.0") throw HttpError(401, "the message is not of LTI 1.3");
  if (!contains(platform.deployments, text_at(launch.claims, kLtiClaim + "deployment_id")))
    throw HttpError(401, "the message is from a deployment that is not configured");
  if (launch.context("").context.empty())
    throw InputError("open this from within a class of the course system");
  // A browser would refuse our page in the frame of an origin that is not listed, and say nothing.
  for (const std::string& url : {text_at(launch.claim("launch_presentation"), "return_url"),
                                 text_at(launch.link_settings(), "deep_link_return_url")}) {
    const std::string origin = origin_of_url(url);
    if (call.request.header("sec-fetch-dest") == "iframe" && !origin.empty() &&
        !contains(platform.origins, origin))
      throw HttpError(403, "the course system shows this page from " + origin +
                               "; whoever runs the grader must add that to the platform's 'origins'");
  }
  return launch;
}

bool teaches(const Call& call, const User& user, const std::string& course) {
  Call own = call;
  own.user = user;
  return may_in_course(own, Action::manage, course);
}

bool may_move(const Call& call, const User& user, const LtiContext& context) {
  return !is_served(call.service.store, context.course) || teaches(call, user, context.course);
}

/// A class that is linked to another course of the same teacher moves to this one. It also asks for the
/// roster to be read again.
LtiContext link_as_teacher(const Call& call, const Launch& launch, const std::string& course) {
  const std::optional<LtiContext> earlier = find_lti_context(call.service.store, launch.context(""));
  if (earlier && earlier->course != course && may_move(call, launch.user(), *earlier))
    unlink_lti_context(call.service.store, *earlier);
  LtiContext linked = link_lti_context(call.service.store, launch.context(course));
  if (linked.course != course) throw HttpError(403, "this class is linked to another course");
  return linked;
}

std::string ticket_for_choice(const Launch& launch) {
  return issue_ticket(launch.store, kChoicePurpose,
                      json_text({{"client_id", launch.platform.client_id}, {"claims", launch.claims}}),
                      kTimeToSignIn);
}

/// A class that was copied for a new term keeps its links, which name the old term's course. So a second
/// class joins a course only when its teacher says so.
Response ask_before_linking(const Launch& launch, const std::string& course) {
  return plain_page(
      "This link names the course " + course,
      "<p>That course has a class already. If this class is a copy for a new term, select content again, and "
      "choose this term's course. If it is another section of the same course, link it too.</p>" +
          button_form("choice", {{"ticket", ticket_for_choice(launch)}, {"course", course}},
                      "Link this class to " + course),
      launch.platform.origins);
}

Response open_resource(const Call& call, const Launch& launch) {
  Store& store = call.service.store;
  if (text_at(launch.claim("resource_link"), "id").empty())
    throw InputError("the message names no resource link");
  // A browser sends the state's cookie to no frame of another site, and the session's neither.
  const bool is_framed = call.request.header("sec-fetch-dest") == "iframe";
  if (!is_framed) require_same_browser(call);

  std::optional<LtiContext> context = find_lti_context(store, launch.context(""));
  const std::string course =
      context ? context->course : composed(printable(text_at(launch.claim("custom"), "course")));
  const std::optional<User> known = launch.find_user();
  if (known && teaches(call, *known, course)) {
    if (!context && !lti_contexts_of(store, course).empty()) return ask_before_linking(launch, course);
    context = link_as_teacher(call, launch, course);
  }
  if (!context)
    throw HttpError(
        403,
        "this class is not linked to a course yet; one of the course's teachers must open the link first");
  const bool is_enrolled = known && lti_learners_of(store, context->id).contains(known->id);
  if (is_learner(launch.claim("roles")) && !launch.user_name().empty() && !is_enrolled) {
    if (!known) store.transaction([&](Database& database) { ensure_user(database, launch.user_name(), ""); });
    add_lti_learners(store, *context,
                     {{{launch.user().name, text_at(launch.claims, "name")}, text_at(launch.claims, "sub")}},
                     false);
  }
  const User user = launch.user();

  std::string page = call.service.sign_in.url + "/#/courses/" + url_encoded(course);
  const std::string assignment = composed(text_at(launch.claim("custom"), "assignment"));
  if (const auto served = call.service.courses.find(store, course);
      served && served->course->find(assignment) != nullptr) {
    page += "/" + url_encoded(assignment);
    if (const std::string item = text_at(launch.grade_service(), "lineitem"); !item.empty())
      add_line_item(store, context->id, item, assignment);
  }
  if (!is_framed) return with_session(redirect_to(page), store, user, call.request);
  const std::string ticket =
      issue_ticket(store, kOpenPurpose, Json{{"user", user.name}, {"page", page}}.dump(), kTimeToSignIn);
  return plain_page("Signed in as " + user.name,
                    button_form("open", {{"ticket", ticket}}, "Open in a new window", R"(target="_blank")"),
                    launch.platform.origins);
}

Response offer_assignments(const Call& call, const Launch& launch) {
  if (!contains(member_at(launch.link_settings(), "accept_types").dump(), "ltiResourceLink"))
    throw InputError("the course system takes no link to an assignment at this place");
  Store& store = call.service.store;
  const User user = launch.user();
  const std::optional<LtiContext> context = find_lti_context(store, launch.context(""));
  const std::string ticket = ticket_for_choice(launch);
  std::string content;
  for (const auto& [id, member] : memberships_of(store, user.name)) {
    const std::optional<ServedCourse> served = call.service.courses.find(store, id);
    if (!served || (context && context->course != id && !may_move(call, user, *context)) ||
        !teaches(call, user, id))
      continue;
    content += "<h3>" + html_escaped(served->course->title) + "</h3>";
    if (context && context->course != id)
      content +=
          "<p>Choosing from this course moves the class here from " + html_escaped(context->course) + ".</p>";
    for (const Assignment& assignment : served->course->assignments)
      content += button_form("choice", {{"ticket", ticket}, {"course", id}, {"assignment", assignment.id}},
                             assignment.title);
  }
  if (content.empty())
    throw HttpError(403, user.name + " teaches no course here that this class can be linked to");
  return plain_page("Choose an assignment", content, launch.platform.origins);
}

/// The forms on our own pages, and nobody else's, may use their tickets.
Json take_form_ticket(const Call& call, const char* purpose) {
  if (call.request.header("sec-fetch-site") != "same-origin")
    throw HttpError(403, "a cross-site request is refused");
  const std::optional<std::string> content =
      take_ticket(call.service.store, purpose, call.parameter("ticket"));
  if (!content) throw HttpError(401, "this page has expired; open it again from the course system");
  return Json::parse(*content);
}

}  // namespace

Response get_lti_keys(const Call& call) {
  return json_reply(public_key_set(tool_key(call.service.store)));
}

Response start_lti_login(const Call& call) {
  call.service.sign_in_rate.count(call.request);
  const LtiPlatform& platform = platform_named(call, call.parameter("iss"), call.parameter("client_id"));
  return start_redirect(call, kLaunchPurpose, platform.login_url,
                        {{"scope", "openid"},
                         {"response_type", "id_token"},
                         {"response_mode", "form_post"},
                         {"prompt", "none"},
                         {"client_id", platform.client_id},
                         {"redirect_uri", call.service.sign_in.url + "/lti/launch"},
                         {"login_hint", call.parameter("login_hint")},
                         {"lti_message_hint", call.parameter("lti_message_hint")}},
                        {{"issuer", platform.issuer}, {"client_id", platform.client_id}});
}

Response post_lti_launch(const Call& call) {
  const Launch launch = verified_launch(call);
  if (launch.claim("message_type") == "LtiResourceLinkRequest") return open_resource(call, launch);
  if (launch.claim("message_type") == "LtiDeepLinkingRequest") return offer_assignments(call, launch);
  throw InputError("this kind of LTI message is not supported");
}

Response post_lti_open(const Call& call) {
  const Json ticket = take_form_ticket(call, kOpenPurpose);
  return with_session(redirect_to(ticket["page"]), call.service.store,
                      user_named(call.service.store, ticket["user"]).value(), call.request);
}

Response post_lti_choice(const Call& call) {
  Store& store = call.service.store;
  const Json ticket = take_form_ticket(call, kChoicePurpose);
  const Launch launch{platform_named(call, ticket["claims"]["iss"], ticket["client_id"]), ticket["claims"],
                      store};
  const std::string course = call.parameter("course");
  if (launch.link_settings().is_null() && teaches(call, launch.user(), course)) {
    link_as_teacher(call, launch, course);
    return plain_page("The class is linked", "<p>Open the link again to go to the assignment.</p>",
                      launch.platform.origins);
  }
  const std::optional<ServedCourse> served = call.service.courses.find(store, course);
  const Assignment* assignment = served ? served->course->find(call.parameter("assignment")) : nullptr;
  if (assignment == nullptr || !teaches(call, launch.user(), course))
    throw HttpError(404, "there is no such course or assignment for you");
  const std::string return_url = text_at(launch.link_settings(), "deep_link_return_url");
  if (!contains(launch.platform.origins, origin_of_url(return_url)))
    throw OutsideFailure("the address to return to is not among the configured ones; see 'origins'");
  link_as_teacher(call, launch, course);

  Json item{{"type", "ltiResourceLink"},
            {"title", assignment->title},
            {"url", call.service.sign_in.url + "/lti/launch"},
            {"custom", {{"course", course}, {"assignment", assignment->id}}}};
  if (const double most = assignment->policy.max_score(); most > 0)
    item["lineItem"] = {{"scoreMaximum", json_number(most)},
                        {"label", assignment->title},
                        {"resourceId", resource_id_of(course, assignment->id)}};
  const std::int64_t now = time_of_receipt(call).time_since_epoch().count();
  Json response{{"iss", launch.platform.client_id},
                {"aud", launch.platform.issuer},
                {"iat", now - 5},
                {"exp", now + std::chrono::seconds(kTimeToSignIn).count()},
                {"nonce", random_secret()},
                {kLtiClaim + "message_type", "LtiDeepLinkingResponse"},
                {kLtiClaim + "version", "1.3.0"},
                {kLtiClaim + "deployment_id", launch.claim("deployment_id")},
                {kDeepLinkClaim + "content_items", Json::array({item})}};
  if (launch.link_settings().contains("data"))
    response[kDeepLinkClaim + "data"] = launch.link_settings()["data"];
  return plain_page(
      assignment->title,
      button_form(return_url, {{"JWT", signed_token(response, tool_key(store))}}, "Add it to the class"),
      launch.platform.origins);
}

}  // namespace grader
