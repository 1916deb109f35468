#include <sys/file.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "cli/commands.h"
#include "cli/context.h"
#include "cli/interruption.h"
#include "io/log.h"
#include "server/problem_watcher.h"
#include "server/routes.h"
#include "server/worker.h"

namespace grader {
namespace {

/// After that, a job that still runs is left to the next worker.
constexpr std::chrono::seconds kDrainPatience(60);

/// Readies the process to run for long. The token is stopped by SIGTERM or Ctrl-C.
std::stop_token become_daemon(Context& context) {
  log_with_dates();
  // A full disk, or a log reader that went away, must be an error and not the end.
  signal(SIGXFSZ, SIG_IGN);
  signal(SIGPIPE, SIG_IGN);
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);

  Runner& runner = context.runner();
  if (const fs::path& database = context.store().file(); !database.empty())
    runner.hide(database.parent_path());
  const std::stop_source stop;
  on_interruption(
      [stop] {
        log_info("finishing the running jobs; a second signal ends the process at once");
        stop.request_stop();
      },
      kDrainPatience);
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

void print_welcome(Context& context, const std::string& url) {
  Store& store = context.store();
  const bool has_staff =
      std::ranges::any_of(list_users(store), [](const User& user) { return user.staff && !user.revoked; });
  const std::string same_options =
      std::string(context.arguments.database.empty() ? "" : " --database ...") +
      (context.arguments.config.empty() ? "" : " --config " + context.arguments.config);
  context.terminal.line({{"Listening on "}, {url, Style::strong}});
  context.terminal.line(std::string(has_staff ? "Sign in there with a token. For another user, run: "
                                              : "To get in, make yourself a token and sign in with it: ") +
                        "grader user add NAME" + (has_staff ? "" : " --staff") + same_options);
  context.terminal.line(
      {{"Database: " + (store.file().empty() ? "PostgreSQL" : store.file().string()), Style::faint}});
  if (context.arguments.json) context.terminal.write(json_text({{"url", url}}, true));
}

}  // namespace

int run_serve(Context& context) {
  const std::stop_token stop = become_daemon(context);
  Store& store = context.store();
  Service service{store, context.registry, context.state(), context.config.rate_limit};
  HttpServer http(context.arguments.listen, make_handlers(service));
  const sandbox::Fd membership = join_others(store);
  ProblemWatcher watcher(context.catalog, store, context.runner());
  Worker worker(store, context.runner(), context.config.lease);
  print_welcome(context, http.url());
  {
    const std::jthread watching([&] { watcher.run(stop); });
    const std::jthread judging([&] { worker.run(stop); });
    http.run(stop);
  }
  accept_interruption();
  return kDone;
}

int run_worker(Context& context) {
  const std::stop_token stop = become_daemon(context);
  const sandbox::Fd membership = join_others(context.store());
  Worker(context.store(), context.runner(), context.config.lease).run(stop);
  accept_interruption();
  return kDone;
}

}  // namespace grader
