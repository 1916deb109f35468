#include "build/compile_server.h"

#include <algorithm>

#include "io/files.h"
#include "io/hash.h"
#include "io/log.h"
#include "sandbox/posix.h"

namespace grader {
namespace {

/// Starting it costs about what it saves on this many.
constexpr int kCompilationsBeforeAServer = 3;
constexpr std::chrono::seconds kLongestGap(30);
/// Also what frees its memory in a daemon that has become idle.
constexpr std::chrono::minutes kServerLifetime(5);
/// After this long, compiling without it is no slower.
constexpr std::chrono::seconds kLongestWait(1);

std::string request_for(const sandbox::Command& command) {
  Strings words{std::to_string(command.argv.size())};
  for (const std::string& word : command.argv) words.push_back(to_base64(word));
  for (const sandbox::InputFile& file : command.files)
    words.insert(words.end(), {to_base64(file.name.native()), to_base64(read_own_file(file.source))});
  return join(words, " ");
}

/// The compiler's messages, and then each file's name and content. Empty if the reply is anything else.
Strings words_of_success(const std::string& reply) {
  if (!reply.starts_with("ok ")) return {};
  Strings words;
  for (const std::string& word : split(reply.substr(3), ' ')) {
    const std::optional<std::string> bytes = from_base64(word);
    const bool is_name = words.size() % 2 == 1;
    if (!bytes || (is_name && !sandbox::is_within(("/kept" / fs::path(*bytes)).lexically_normal(), "/kept")))
      return {};
    words.push_back(*bytes);
  }
  return words.size() % 2 == 1 ? words : Strings();
}

}  // namespace

std::optional<sandbox::Result> CompileServer::compile(const sandbox::Command& command) {
  const Strings words = words_of_success(ask(command).value_or(""));
  if (words.empty() || std::ssize(words) / 2 > command.limits.files) return std::nullopt;
  for (std::size_t i = 1; i < words.size(); i += 2) write_file(command.keep_in / words[i], words[i + 1]);
  // As the sandbox leaves them, whatever the umask: the program's run has another uid.
  fs::permissions(command.keep_in, fs::perms(0755));
  for (const fs::path& path : fs::recursive_directory_iterator(command.keep_in))
    fs::permissions(path, fs::perms(0755));
  log_debug("the compile server compiled it");
  return sandbox::Result{.errors = words[0]};
}

std::optional<std::string> CompileServer::ask(const sandbox::Command& command) {
  // On the system clock, whose timed lock the thread sanitizer understands.
  const std::unique_lock lock(mutex_, std::chrono::system_clock::now() + kLongestWait);
  if (!lock) return std::nullopt;
  const auto now = std::chrono::steady_clock::now();
  asked_in_succession_ = now - std::exchange(last_asked_, now) > kLongestGap ? 1 : asked_in_succession_ + 1;
  if (!service_ && asked_in_succession_ <= kCompilationsBeforeAServer) return std::nullopt;
  if (!service_) service_ = start(command);
  // Well within the limit, so that nothing compiles here that would not alone.
  std::optional<std::string> reply =
      service_->ask(request_for(command),
                    std::chrono::duration_cast<std::chrono::milliseconds>(command.limits.cpu_time / 4));
  if (!reply) {
    service_.reset();
    asked_in_succession_ = 0;
  }
  return reply;
}

std::unique_ptr<sandbox::Service> CompileServer::start(const sandbox::Command& like) const {
  sandbox::Command server{
      .argv = argv_, .environment = like.environment, .view = like.view, .limits = like.limits};
  const fs::path file = argv_.back();
  server.argv.back() = file.filename();
  server.files = {{file.filename(), file}};
  server.limits.cpu_time = server.limits.wall_time = kServerLifetime;
  return runner_.start_service(server);
}

}  // namespace grader
