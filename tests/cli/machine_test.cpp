#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>

#include "tests/support/cli.h"

namespace support {
namespace {

class Machine : public Cli {
 protected:
  /// Makes a system call fail for the grader, as a container runtime would.
  void deny(int call, int error) {
    wrapper.insert(wrapper.end(), {probe_path(), "deny", std::to_string(call), std::to_string(error)});
  }

  std::size_t scratch_folders() const {
    const auto names = sandbox::list_folder(sandbox::open_path(home / "state/cache-v1", O_PATH).get());
    return std::ranges::count_if(names, [](const std::string& name) { return name.starts_with("scratch-"); });
  }
};

TEST_F(Machine, WithoutNamespacesItFallsBackAndSaysSo) {
  if (syscall(SYS_landlock_create_ruleset, nullptr, 0, 1) < 1) GTEST_SKIP() << "this kernel has no Landlock";
  deny(SYS_unshare, EPERM);
  EXPECT_EQ(submit("sum.c", kRightSum)["verdict"], "AC");
  const Json doctor = grader({"doctor", "--json"}).json();
  EXPECT_EQ(doctor["isolation"], "landlock");
  EXPECT_THAT(doctor["checks"][0]["remedy"], HasSubstr("Allow user namespaces"));
}

TEST_F(Machine, ItNeverRunsUnconfinedSilently) {
  deny(SYS_unshare, EPERM);
  deny(SYS_landlock_create_ruleset, ENOSYS);
  const fs::path source = home.write("sum.c", kRightSum);
  const Outcome refused = grader({"submit", sum, source});
  EXPECT_EQ(refused.status, 3);
  EXPECT_THAT(refused.err, HasSubstr("no sandbox works"));
  EXPECT_EQ(grader({"doctor"}).status, 3);

  configure("sandbox: {isolation: none}");
  const Outcome asked = grader({"submit", sum, source});
  EXPECT_EQ(asked.status, 0);
  EXPECT_THAT(asked.err, HasSubstr("UNCONFINED"));
}

TEST_F(Machine, AnInterruptedOrKilledGraderLeavesNothingBehind) {
  describe("limits: {time: 60s}");
  const std::string name = "left" + home.path().string().substr(home.path().string().size() - 6);
  const fs::path source =
      home.write("sum.c", "#include <sys/prctl.h>\n" +
                              c_program("fork(); prctl(PR_SET_NAME, \"" + name + "\"); sleep(100);"));
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    const auto process = start({"submit", sum, source});
    ASSERT_TRUE(eventually([&] { return is_running(name); }));
    kill(process->pid(), signal);
    const Outcome outcome = finish(*process);
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_THAT(outcome.out, Not(HasSubstr("JE")));
    EXPECT_TRUE(eventually([&] { return !is_running(name); }));
    EXPECT_EQ(scratch_folders(), signal == SIGKILL ? 1 : 0);
  }
  submit("sum.c", kRightSum);
  EXPECT_EQ(scratch_folders(), 0);
}

TEST_F(Machine, AStrictUmaskChangesNothing) {
  const mode_t before = umask(077);
  EXPECT_EQ(submit("sum.c", kRightSum)["verdict"], "AC");
  umask(before);
}

TEST_F(Machine, ABrokenPluginDoesNotHideTheOthers) {
  home.write("plugins/language/bad/plugin.yaml", "extensions: [x]");
  const Outcome plugins = grader({"plugins"});
  EXPECT_THAT(plugins.err, HasSubstr("bad/plugin.yaml:1: extensions[1]: expected an extension"));
  EXPECT_THAT(plugins.out, HasSubstr("cpp17"));
}

}  // namespace
}  // namespace support
