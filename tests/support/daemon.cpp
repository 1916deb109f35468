#include "tests/support/daemon.h"

namespace support {

Daemon::Daemon() {
  configure(settings);
}

Daemon::~Daemon() {
  if (HasFailure() && fs::exists(home / "daemon.log")) std::cout << log();
}

std::unique_ptr<sandbox::Process> Daemon::launch(const Strings& arguments) {
  Strings argv{build_folder() / "bin/grader"};
  argv.insert(argv.end(), arguments.begin(), arguments.end());
  const sandbox::Fd output = sandbox::open_path(home / "welcome.txt", O_WRONLY | O_CREAT | O_TRUNC);
  const sandbox::Fd errors = sandbox::open_path(home / "daemon.log", O_WRONLY | O_CREAT | O_APPEND);
  return std::make_unique<sandbox::Process>(
      argv, sandbox::Process::Options{-1, output.get(), errors.get(), environment});
}

void Daemon::serve() {
  server.reset();
  server = launch({"serve", "--listen", url.empty() ? "127.0.0.1:0" : url.substr(7)});
  ASSERT_TRUE(eventually([&] { return grader::contains(read(home / "welcome.txt"), "grader user add"); }))
      << log();
  url = grader::split_words(read(home / "welcome.txt")).at(2);
  if (!tokens.empty()) return;
  tokens["teacher"] = grader::trim(grader({"user", "add", "teacher", "--staff"}).out);
  const Json added =
      grader({"user", "import", home.write("users.csv", "id;name\nkim;<b>Kim</b>\nlee;=Lee\n"), "--json"})
          .json();
  for (const Json& user : added.at("users")) tokens[user.at("name")] = user.at("token");
}

grader::HttpReply Daemon::send(const std::string& who, const std::string& method, const std::string& path,
                               const std::string& body) const {
  return grader::http_request(
      method, url + path, who.empty() ? Strings() : Strings{"Authorization: Bearer " + tokens.at(who)}, body);
}

std::string Daemon::post(const std::string& who, const std::string& source, const std::string& name) const {
  const grader::HttpReply reply =
      send(who, "POST", "/api/v1/submissions?problem=sum&filename=" + grader::url_encoded(name), source);
  EXPECT_EQ(reply.status, 202) << reply.body;
  return "submissions/" + Json::parse(reply.body).at("id").dump();
}

Json Daemon::result_of(const std::string& who, const std::string& path) const {
  EXPECT_TRUE(eventually([&] { return get(who, path).value("status", "") == "done"; })) << path;
  return get(who, path).at("result");
}

}  // namespace support
