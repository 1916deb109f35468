#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/every_mode.h"

namespace sandbox {
namespace {

using testing::HasSubstr;

/// Runs Python from the bundled fork server, and compares it with a Python that is started anew.
class ForkServer : public support::EveryMode {
 protected:
  ForkServer() {
    command.program.clear();
    command.view.visible = system_paths();
    command.environment = {"PYTHONHASHSEED=0", "LANG=C.UTF-8"};
    command.fork_server = {"/usr/bin/python3", "-S",
                           support::build_folder() / "share/grader/plugins/language/python/fork_server.py"};
    command.input = host.write("input", "20 22\r\n\xed\x95\x9c\n");
  }

  Result python(const std::string& code) {
    command.argv = {"/usr/bin/python3", "-S", "-c", code, "an argument", ""};
    return box.run(command);
  }

  Result fresh_python(const std::string& code) {
    const std::vector<std::string> server = std::exchange(command.fork_server, {});
    Result result = python(code);
    command.fork_server = server;
    return result;
  }

  std::string printed_by(const std::string& code) {
    const Result result = python(code);
    EXPECT_TRUE(result.succeeded()) << result.errors;
    return output();
  }

  bool is_forked() {
    return printed_by("print(open('/proc/self/cmdline').read())").find("fork_server.py") != std::string::npos;
  }
};
INSTANTIATE_TEST_SUITE_P(Sandbox, ForkServer, testing::ValuesIn(support::available_modes()),
                         support::mode_name);

TEST_P(ForkServer, AProgramEndsAndPrintsAsInANewInterpreter) {
  ASSERT_TRUE(is_forked());
  for (const char* code : {
           "import sys; print(sorted(set(sys.modules) - {'linecache'}), sys.argv, sys.path, __name__, {'a', "
           "'b', 'c'})",
           "import os; print(sorted(os.environ), os.environ['HOME'] == os.getcwd(), os.getuid() > 0)",
           "import sys; print(input(), ascii(sys.stdin.read()), sys.stdin.seekable(), sys.stdout, "
           "sys.stderr)",
           "print(open(0).read(), open('/dev/stdin').read())",
           "import os; print(os.listdir('/proc/self/fd'), os.listdir('.'))",
           "print([line for line in open('/proc/self/status') if line.startswith(('Cap', 'NoNew', 'Seccomp', "
           "'Sig')) and line[3] != 'Q'])",
           "print(open('/proc/self/limits').read().split('Max processes')[0])",
           "def f(n):\n  try: return f(n + 1)\n  except RecursionError: return n\n"
           "import sys; print(f(0), sys.getrecursionlimit()); sys.setrecursionlimit(5000); print(f(0))",
           "out = open(1, 'w'); out.write('never flushed')",
           "import sys; print('first'); sys.stdout = sys.stderr; print('second')",
           "import sys; sys.stdout.buffer.write(b'bytes'); sys.stdout.close()",
           "class A:\n  def __del__(self): print('gone')\na = A()",
           "def f():\n  try: yield\n  finally: print('closed')\ng = f(); next(g)",
           "import atexit, threading, time; atexit.register(print, 'last')\n"
           "threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
           "import signal, threading; main = threading.get_ident(); signal.signal(10, lambda *_: print('got "
           "it'))\n"
           "other = threading.Thread(target=signal.pthread_kill, args=(main, 10)); other.start(); "
           "other.join()",
           "import os; os.fork() and (os.wait(), print('reaped'))",
           "def f(): return 1 / 0\nprint('before'); f()",
           "import sys; sys.exit('a message')",
           "raise SystemExit(3)",
           "import sys; sys.setrecursionlimit(10 ** 10)",
           "class Kind(type):\n  def __eq__(*_): pass\n  def __getattr__(*_): raise KeyError\nclass "
           "A(metaclass=Kind): pass\na = A()",
           "import time; print(time.tzname, time.localtime(0))",
           "import os; os.abort()",
           "import socket; socket.socket()",
       }) {
    const Result fresh = fresh_python(code);
    const std::string fresh_output = output();
    const Result forked = python(code);
    EXPECT_EQ(output(), fresh_output) << code;
    EXPECT_EQ(std::tie(forked.ending, forked.code), std::tie(fresh.ending, fresh.code)) << code;
    // Later Pythons quote the line of a command that they compiled themselves.
    const auto places_in = [](const std::string& errors) { return errors.substr(0, errors.find(", in ")); };
    EXPECT_EQ(places_in(forked.errors), places_in(fresh.errors)) << code;
    EXPECT_THAT(forked.errors, testing::Not(HasSubstr("fork_server")));
  }
}

TEST_P(ForkServer, UnbufferedOutputStaysSo) {
  command.environment.emplace_back("PYTHONUNBUFFERED=1");
  ASSERT_TRUE(is_forked());
  EXPECT_EQ(printed_by("import os; print(input()); os._exit(0)"), "20 22\r\n");
}

TEST_P(ForkServer, OneThatWasEndedWhileIdleIsReplaced) {
  const std::string record =
      "import os; open('" + (host / "pid").string() + "', 'w').write(str(os.getpid())); del os\n";
  command.fork_server[2] = host.write("fork_server.py", record + support::read(command.fork_server[2]));
  ASSERT_TRUE(is_forked());
  const std::string pid = support::read(host / "pid");
  // A helper that is killed while it cleans up leaves that to the next start.
  ASSERT_TRUE(support::eventually(
      [&] { return read_setting("/proc/" + pid + "/task/" + pid + "/children").empty(); }));
  kill(std::stoi(pid), SIGKILL);
  ASSERT_TRUE(support::eventually(
      [&] { return read_setting("/proc/" + pid + "/stat").find(") Z ") != std::string::npos; }));
  EXPECT_TRUE(is_forked());
}

TEST_P(ForkServer, ARunInheritsNothingOfAnEarlierOne) {
  command.input = host.write("secret-name", "secret-text");
  printed_by("import builtins; builtins.left = input(); open('left', 'w'); print(left)  # secret-code");
  command.input.clear();
  EXPECT_EQ(printed_by(R"(
import builtins, ctypes, os, re
found = []
for line in open('/proc/self/maps').readlines():
    if ' rw' in line:
        start, end = (int(each, 16) for each in line.split()[0].split('-'))
        found += re.findall(rb'secre[t]-[a-z]+', (ctypes.c_char * (end - start)).from_address(start))
print(hasattr(builtins, 'left'), os.listdir('.'), found))"),
            "False [] []\n");
  const std::string draw = "import random; print(random.random())";
  EXPECT_NE(printed_by(draw), printed_by(draw));
}

TEST_P(ForkServer, TheHostIsOutOfReach) {
  const fs::path answer = host.write("answer", "42");
  EXPECT_THAT(python("open('" + answer.string() + "')").errors,
              testing::ContainsRegex("FileNotFound|Permission"));
  EXPECT_THAT(python("import os; os.kill(os.getppid(), 9); os.chroot('.')").errors, HasSubstr("Error"));
}

TEST_P(ForkServer, TimeAndMemoryAreChargedAsInANewInterpreter) {
  const std::string work = "import time; held = b'x' * (40 << 20)\nwhile time.process_time() < 1.0: pass";
  const Result fresh = fresh_python(work);
  const Result forked = python(work);
  EXPECT_GE(forked.cpu_time, std::chrono::milliseconds(980));
  EXPECT_GE(forked.memory_bytes, 40 << 20);
  EXPECT_NEAR(forked.memory_bytes, fresh.memory_bytes, 5 << 20);
  const std::string many_objects = "import gc; gc.disable(); held = [[] for _ in range(1500000)]";
  EXPECT_NEAR(python(many_objects).memory_bytes, fresh_python(many_objects).memory_bytes, 5 << 20);

  command.limits.memory_bytes = 32 << 20;
  EXPECT_EQ(python(work).ending, Ending::memory_limit);
  command.limits.cpu_time = std::chrono::milliseconds(300);
  EXPECT_EQ(python("while True: pass").ending, Ending::cpu_limit);
}

TEST_P(ForkServer, TheStackIsAsDeepAsEachRunsLimit) {
  const std::string depth =
      "import resource; maps = open('/proc/self/maps').read().split('[stack]')[0].splitlines()\n"
      "top, below = (int(line.split('-')[0], 16) for line in maps[:-3:-1])\n"
      "print(top - below > resource.getrlimit(resource.RLIMIT_STACK)[0])";
  for (const std::int64_t stack : {8L << 20, 64L << 30}) {
    command.limits.stack_bytes = stack;
    EXPECT_EQ(printed_by(depth), "True\n");
  }
}

TEST_P(ForkServer, OneThatCannotStartOrIsUnsafeIsPassedOver) {
  const std::string script = support::read(command.fork_server[2]);
  int count = 0;
  for (const std::string start : {"raise SystemExit", "import mmap; shared = mmap.mmap(-1, 1)",
                                  "import _thread, time; _thread.start_new_thread(time.sleep, (100,))"}) {
    command.fork_server[2] = host.write(std::to_string(++count) + "/fork_server.py", start + "\n" + script);
    EXPECT_FALSE(is_forked()) << start;
  }
}

}  // namespace
}  // namespace sandbox
