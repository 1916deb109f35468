#include "cli/interruption.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace grader {
namespace {

std::mutex action_mutex;
std::function<void()> current_action;
std::chrono::seconds current_timeout;
std::atomic<int> caught = 0;

sigset_t interrupting_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup ignores SIGHUP, and that must stay so.
    struct sigaction inherited {};
    sigaction(number, nullptr, &inherited);
    if (number != SIGHUP || inherited.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  return signals;
}

void wait_for_signal(sigset_t signals) {
  int number = 0;
  sigwait(&signals, &number);
  caught = number;
  timespec timeout{};
  {
    const std::lock_guard lock(action_mutex);
    if (!current_action) die_if_interrupted();
    timeout.tv_sec = current_timeout.count();
    current_action();
  }
  // A second signal, or a command that does not unwind in time, ends it at once.
  sigtimedwait(&signals, nullptr, &timeout);
  die_if_interrupted();
}

}  // namespace

void catch_interruptions() {
  const sigset_t signals = interrupting_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(wait_for_signal, signals).detach();
}

void on_interruption(std::function<void()> action, std::chrono::seconds timeout) {
  const std::lock_guard lock(action_mutex);
  current_action = std::move(action);
  current_timeout = timeout;
}

void accept_interruption() {
  caught = 0;
}

void die_if_interrupted() {
  if (caught == 0) return;
  signal(caught, SIG_DFL);
  const sigset_t signals = interrupting_signals();
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  raise(caught);
}

}  // namespace grader
