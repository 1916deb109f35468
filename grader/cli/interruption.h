#pragma once

#include <functional>

namespace grader {

/// Makes Ctrl-C, SIGTERM and SIGHUP unwind the command instead of killing it. Call before any thread starts.
void catch_interruptions();
/// What to do on such a signal, from another thread. Without an action the process just dies.
void on_interruption(std::function<void()> action);
/// Dies of the signal that was caught, if there was one, as the shell expects.
void die_if_interrupted();

}  // namespace grader
