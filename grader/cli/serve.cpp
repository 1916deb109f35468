#include <fmt/format.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "build/runner.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/interruption.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/member.h"
#include "core/units.h"
#include "course/files/course_folder.h"
#include "io/files.h"
#include "io/json.h"
#include "io/log.h"
#include "sandbox/posix.h"
#include "server/call.h"
#include "server/course_watcher.h"
#include "server/http.h"
#include "server/lti/course_system_sync.h"
#include "server/problem_watcher.h"
#include "server/routes.h"
#include "server/sign_in_settings.h"
#include "store/courses.h"
#include "store/credentials.h"
#include "store/jobs.h"
#include "store/members.h"
#include "store/store.h"
#include "store/users.h"
#include "worker/worker.h"

namespace grader {
namespace {

/// After that, a job that still runs is left to the next worker.
constexpr std::chrono::seconds kDrainTimeout(60);

/// Readies the process to run for long. The token is stopped by SIGTERM or Ctrl-C.
std::stop_token become_daemon(Context& context, const std::string& database) {
  log_with_dates();
  // A full disk, or a log reader that went away, must be an error and not the end.
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);

  const Runner& runner = context.tools().runner;
  if (const fs::path file = context.store(database).file(); !file.empty()) runner.hide(file.parent_path());
  const std::stop_source stop;
  on_interruption(
      [stop] {
        log_info("finishing the running jobs; a second signal ends the process at once");
        stop.request_stop();
      },
      kDrainTimeout);
  return stop.get_token();
}

/// Held by each daemon and worker on a SQLite file. The first to come knows that earlier ones are
/// dead, and need not wait for their leases to run out.
sandbox::Fd join_others(Store& store) {
  if (store.file().empty()) return {};
  sandbox::Fd lock = sandbox::open_path(store.file().string() + "-lock", O_RDWR | O_CREAT);
  if (flock(lock.get(), LOCK_EX | LOCK_NB) == 0) end_all_leases(store);
  flock(lock.get(), LOCK_SH);
  return lock;
}

void print_welcome(Context& context, const std::string& database, const std::string& url,
                   const std::string& public_url) {
  Store& store = context.store(database);
  const bool is_fresh = !has_staff(store);
  const std::string same_options =
      std::string(database.empty() ? "" : " --database ...") +
      (context.options.config.empty() ? "" : " --config " + context.options.config);
  context.terminal.line({{"Listening on "}, {url, Style::strong}});
  const std::string link =
      is_fresh
          ? invitation_link(public_url, issue_ticket(store, kInvitation, kFirstUser, kInvitationLifetime))
          : "";
  if (is_fresh) context.terminal.line({{"To become the administrator, open: "}, {link, Style::strong}});
  context.terminal.line(
      std::string(is_fresh ? "Or make yourself a token: " : "For a user with a token, run: ") +
      "grader user add NAME" + (is_fresh ? " --staff" : "") + same_options);
  context.terminal.line(
      {{"Database: " + (store.file().empty() ? "PostgreSQL" : store.file().string()), Style::faint}});
  if (context.options.json)
    context.terminal.write(json_text({{"url", url}, {"first_user", text_or_null(link)}}, true));
}

/// So that someone who tries a course can come in as its teacher and as a student.
void print_invitations(Context& context, Store& store, const fs::path& folder, const std::string& url) {
  const std::string id = id_of_course(folder);
  if (!is_served(store, id))
    throw InputError(
        fmt::format("{}: the course cannot be served; `grader course check` says why", folder.string()));
  const std::vector<Member> members = list_members(store, id);
  for (const Role role : {Role::teacher, Role::student}) {
    const auto member = std::ranges::find_if(
        members, [&](const Member& each) { return each.role == role && !each.has_left; });
    if (member == members.end() || can_sign_in(store, member->name) ||
        user_named(store, member->name).value().revoked)
      continue;
    context.terminal.line({{fmt::format("To sign in as the {} {}: ", name_of(role), member->name)},
                           {invitation_link(url, invite_user(store, member->name)), Style::strong}});
  }
}

class Serve : public Command {
 public:
  std::vector<Option> options() override {
    return {database_option(database_),
            {"--listen", &listen_, "HOST:PORT (default: 127.0.0.1:8420)"},
            {"--course", &course_, "Also serve the course in this folder, and print links to sign in to it"}};
  }

  int run(Context& context) override {
    const std::stop_token stop = become_daemon(context, database_);
    // Otherwise each thread that has built a large reply, such as a gradebook, keeps that memory.
    mallopt(M_MMAP_THRESHOLD, static_cast<int>(512 * kKiB));
    Store& store = context.store(database_);
    Service service{store,
                    context.registry(),
                    context.state().scratch,
                    context.state().blobs,
                    context.config.rate_limit,
                    context.config.sign_in,
                    context.config.jobe_users,
                    context.config.share / "example-course"};
    HttpServer http(listen_, make_handlers(service));
    if (service.sign_in.url.empty()) service.sign_in.url = http.url();
    const sandbox::Fd membership = join_others(store);
    ProblemWatcher watcher(context.catalog(), store, context.tools());
    std::vector<fs::path> folders = context.config.courses;
    if (!course_.empty() && std::ranges::count(folders, fs::weakly_canonical(course_)) == 0)
      folders.push_back(fs::weakly_canonical(course_));
    CourseWatcher courses(folders, context.catalog(), store, context.tools());
    CourseSystemSync course_systems(service, context.config.lease);
    Worker worker(store, context.catalog(), context.tools(), context.config.lease);
    if (!course_.empty()) print_invitations(context, store, course_, service.sign_in.url);
    print_welcome(context, database_, http.url(), service.sign_in.url);
    {
      const std::jthread watching_courses([&] { courses.run(stop); });
      const std::jthread syncing([&] { course_systems.run(stop); });
      const std::jthread watching([&] { watcher.run(stop); });
      const std::jthread judging([&] { worker.run(stop); });
      http.run(stop);
    }
    accept_interruption();
    return kDone;
  }

 private:
  std::string database_;
  std::string listen_ = "127.0.0.1:8420";
  std::string course_;
};

class WorkerCommand : public Command {
 public:
  std::vector<Option> options() override { return {database_option(database_)}; }

  int run(Context& context) override {
    const std::stop_token stop = become_daemon(context, database_);
    Store& store = context.store(database_);
    const sandbox::Fd membership = join_others(store);
    Worker(store, context.catalog(), context.tools(), context.config.lease).run(stop);
    accept_interruption();
    return kDone;
  }

 private:
  std::string database_;
};

const Bundled<CommandEntry> kServe({"serve", 90, "Run the daemon: a queue, an HTTP API and a web page",
                                    make_command<Serve>});
const Bundled<CommandEntry> kWorker({"worker", 100, "Judge for a daemon that has the same database",
                                     make_command<WorkerCommand>});

}  // namespace

}  // namespace grader
