#include "server/sign_in_settings.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/http_client.h"
#include "io/yaml.h"

namespace grader {

namespace {

/// Tokens and secrets go there, so it must be HTTPS, except on this machine.
std::string read_web_address(const Yaml& yaml) {
  std::string url = yaml.text();
  const std::string origin = origin_of_url(url);
  const bool is_local = origin.starts_with("http://127.0.0.1:") || origin.starts_with("http://localhost:") ||
                        origin.starts_with("http://[::1]:");
  if (!origin.starts_with("https://") && !is_local) yaml.expected("an address that starts with https://");
  return url;
}

Strings read_origins(const Yaml& yaml, const Strings& urls) {
  Strings origins;
  for (const std::string& url : urls) origins.push_back(origin_of_url(url));
  for (const Yaml& item : yaml.items()) origins.push_back(origin_of_url(read_web_address(item)));
  return origins;
}

OpenIdSettings read_openid(const Yaml& yaml) {
  yaml.allow_keys("name issuer client_id client_secret client_secret_file claim origins");
  const std::string issuer = read_web_address(yaml["issuer"]);
  const Yaml file = yaml["client_secret_file"];
  return {yaml["name"].text_or("your institution"),
          issuer,
          yaml["client_id"].text(),
          file ? std::string(trim(read_text(file.path(), 4 * kKiB))) : yaml["client_secret"].text(),
          yaml["claim"].text(),
          read_origins(yaml["origins"], {issuer})};
}

LtiPlatform read_platform(const Yaml& yaml) {
  yaml.allow_keys("issuer client_id deployments login_url token_url keys_url claim origins token_audience");
  LtiPlatform platform{yaml["issuer"].text(),
                       yaml["client_id"].text(),
                       yaml["deployments"].texts(),
                       read_web_address(yaml["login_url"]),
                       read_web_address(yaml["token_url"]),
                       read_web_address(yaml["keys_url"]),
                       yaml["claim"].choice("username sourcedid email sub")};
  if (platform.deployments.empty()) yaml["deployments"].expected("the ids of the deployments");
  platform.origins =
      read_origins(yaml["origins"], {platform.login_url, platform.token_url, platform.keys_url});
  const bool is_brightspace = origin_of_url(platform.token_url) == "https://auth.brightspace.com:443";
  platform.token_audience = yaml["token_audience"].text_or(
      is_brightspace ? "https://api.brightspace.com/auth/token" : platform.token_url);
  return platform;
}

}  // namespace

const LtiPlatform* SignInSettings::find_platform(const std::string& issuer,
                                                 const std::string& client_id) const {
  const auto fits = [&](const LtiPlatform& each) {
    return each.issuer == issuer && (client_id.empty() || each.client_id == client_id);
  };
  return std::ranges::count_if(platforms, fits) == 1 ? &*std::ranges::find_if(platforms, fits) : nullptr;
}

SignInSettings read_sign_in_settings(const Yaml& server) {
  SignInSettings settings{server["url"].text_or("")};
  if (server["url"] && origin_of_url(settings.url).empty())
    server["url"].expected("an address such as https://grader.example.edu");
  while (settings.url.ends_with('/')) settings.url.pop_back();
  if (server["openid"]) settings.openid = read_openid(server["openid"]);
  for (const Yaml& platform : server["lti"].is_mapping() ? std::vector{server["lti"]} : server["lti"].items())
    settings.platforms.push_back(read_platform(platform));
  if (settings.openid || !settings.platforms.empty()) read_web_address(server["url"]);
  return settings;
}

}  // namespace grader
