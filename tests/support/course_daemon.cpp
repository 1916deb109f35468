#include "tests/support/course_daemon.h"

#include "io/calendar.h"

namespace support {

std::string in_seconds(int seconds) {
  return grader::format_utc(std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()) +
                            std::chrono::seconds(seconds));
}

std::string header_of(const grader::HttpReply& reply, const std::string& name) {
  for (const std::string& line : grader::split(reply.headers, '\n')) {
    if (line.starts_with(name + ": ")) return std::string(grader::trim(line.substr(name.size() + 2)));
  }
  return "";
}

CourseDaemon::CourseDaemon() {
  home.write("cs101/course.yaml",
             "title: Programming 1\ntimezone: Asia/Seoul\nroster: roster.csv\nstaff: {teachers: [prof], "
             "assistants: [ta]}\n"
             "assignments: [hw1.yaml]\n");
  home.write("cs101/roster.csv", "id,name\nkim,<b>Kim</b>\nlee,=Lee\n");
  set_homework("");
  settings = "problems: []\ncourses: [" + (home / "cs101").string() + "]\n";
}

void CourseDaemon::serve_course(const std::string& server_settings) {
  configure(settings + "server: {burst: 100000, " + server_settings + "}");
  serve();
  for (const char* name : {"prof", "ta"}) {
    if (!tokens.contains(name)) tokens[name] = grader::trim(grader({"user", "add", name}).out);
  }
}

void CourseDaemon::set_homework(const std::string& yaml) {
  const std::string title = "Edit " + std::to_string(++edits_);
  home.write("cs101/hw1.yaml", "title: " + title + "\nproblems: [../sum]\n" + yaml);
  if (server) {
    ASSERT_TRUE(eventually([&] { return get("prof", kHomework)["title"] == title; }))
        << get("prof", "courses");
  }
}

grader::HttpReply CourseDaemon::hand_in_to(const std::string& who, const std::string& source) const {
  return send(who, "POST", "/api/v1/submissions?course=cs101&problem=sum&filename=a.c&assignment=hw1",
              source);
}

Json CourseDaemon::judged(const std::string& who, const std::string& source) const {
  const grader::HttpReply reply = hand_in_to(who, source);
  EXPECT_EQ(reply.status, 202) << reply.body;
  const std::string path = "submissions/" + Json::parse(reply.body).at("id").dump();
  result_of(who, path);
  return get(who, path);
}

std::string CourseDaemon::course_scores() {
  grades = get("prof", kHomework + "/grades");
  return scores();
}

std::string CourseDaemon::start_provider(const std::string& script) {
  const fs::path said = home / (script + ".txt");
  const sandbox::Fd output = sandbox::open_path(said, O_WRONLY | O_CREAT | O_TRUNC);
  const fs::path source =
      fs::canonical(build_folder() / "share/grader/problems").parent_path() / "tests/providers" / script;
  providers_.push_back(std::make_unique<sandbox::Process>(
      Strings{"/usr/bin/env", "NODE_PATH=" + (build_folder() / "tests/providers/node_modules").string(),
              "node", source, url},
      sandbox::Process::Options{-1, output.get(), output.get()}));
  const std::string started = "listening on ";
  if (!eventually([&] { return grader::contains(read(said), started); }))
    throw std::runtime_error(read(said));
  return grader::split_words(read(said).substr(read(said).find(started))).at(2);
}

void CourseDaemon::serve_with_platform(const std::string& server_settings) {
  serve_course();
  platform = start_provider("platform.cjs");
  serve_course(
      grader::replace_all("url: '" + url +
                              "', lti: [{issuer: '@', client_id: tool, deployments: [1], claim: sourcedid, "
                              "login_url: '@/auth', token_url: '@/token', keys_url: '@/keys'}], " +
                              server_settings,
                          "@", platform));
}

grader::HttpReply CourseDaemon::launch_from_platform(const Json& hint, bool keeps_cookie, int times) const {
  const grader::HttpReply login =
      send("", "POST", "/lti/login", grader::url_query({{"iss", platform}, {"login_hint", hint.dump()}}));
  const Json form = Json::parse(
      grader::http_request("GET", header_of(login, "Location"), {"Accept: application/json"}).body);
  grader::HttpReply reply;
  for (int i = 0; i < times; ++i) {
    reply = grader::http_request(
        "POST", url + "/lti/launch",
        {"Cookie: " + (keeps_cookie ? grader::split(header_of(login, "Set-Cookie"), ';')[0] : "a=b")},
        grader::url_query({{"state", form.at("state")}, {"id_token", form.at("id_token")}}));
  }
  return reply;
}

Json CourseDaemon::platform_state(const Json& changes) const {
  return Json::parse(grader::http_request("POST", platform + "/state", {}, changes.dump()).body);
}

}  // namespace support
