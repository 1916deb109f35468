#include <gmock/gmock.h>
#include <sys/wait.h>

#include <future>

#include "sandbox/cgroup_home.h"
#include "tests/support/every_mode.h"

namespace sandbox {
namespace {

using support::eventually;
using support::is_running;

class Availability : public testing::TestWithParam<Options> {};
INSTANTIATE_TEST_SUITE_P(Sandbox, Availability, testing::ValuesIn(support::all_modes()), support::mode_name);

// The other suites cover only the modes that work here; this one says which do not, and why.
TEST_P(Availability, TheModeAskedForIsTheModeUsed) {
  try {
    const Sandbox box(GetParam());
    EXPECT_EQ(box.mode().isolation, GetParam().isolation);
    EXPECT_EQ(box.mode().accounting, GetParam().accounting);
    EXPECT_EQ(box.mode().identity, geteuid() == 0 ? Identity::own_uid : Identity::caller);
  } catch (const std::runtime_error& error) {
    const char* required = std::getenv("GRADER_TEST_ACCOUNTING");
    ASSERT_FALSE(required != nullptr && name_of(*GetParam().accounting) == required) << error.what();
    GTEST_SKIP() << error.what();
  }
}

TEST(Sandbox, ChoosesAConfinedModeByItself) {
  EXPECT_NE(Sandbox({.helper = support::helper_path()}).mode().isolation, Isolation::none);
}

class Talking : public support::EveryMode {
 protected:
  Conversation talk(const std::string& program, const std::string& partner, std::size_t recorded_bytes = 0) {
    const auto shell = [&](const std::string& script) {
      return Command{.argv = {"/bin/sh", "-c", script},
                     .view = {.visible = system_paths()},
                     .recorded_bytes = recorded_bytes,
                     .limits = {.cpu_time = std::chrono::seconds(20), .wall_time = std::chrono::seconds(60)}};
    };
    return box.converse(shell(program), shell(partner), 42, false);
  }
};
INSTANTIATE_TEST_SUITE_P(Sandbox, Talking, testing::ValuesIn(support::available_modes()), support::mode_name);

TEST_P(Talking, TheStartIsRecordedHoweverMuchFollows) {
  const Conversation both =
      talk("read n; echo $((n * 2)); seq 900000", "echo 21; read n; cat >/dev/null; exit $n", 8);
  EXPECT_EQ(both.partner.code, 42);
  ASSERT_EQ(both.turns.size(), 2U);
  EXPECT_EQ(both.turns[0].text, "21\n");
  EXPECT_TRUE(both.turns[1].is_programs);
  EXPECT_EQ(both.turns[1].text, "42\n1\n");
}

TEST_P(Talking, EachReadsWhatTheOtherWrites) {
  const Conversation both = talk("read n; echo $((n * 2)); read end; exit 7", "echo 21; read n; exit $n");
  EXPECT_EQ(both.partner.code, 42);
  EXPECT_EQ(both.program.code, 7);
  EXPECT_TRUE(both.partner_ended_first);
}

TEST_P(Talking, ARejectionEndsTheProgramAndAnEndedProgramBreaksNoPipe) {
  EXPECT_EQ(talk("sleep 50", "exit 43").program.ending, Ending::cancelled);
  const Conversation late = talk("exit 1", "read nothing; head -c 3000000 /dev/zero && exit 43");
  EXPECT_EQ(late.partner.code, 43);
  EXPECT_FALSE(late.partner_ended_first);
}

class Serving : public support::EveryMode {
 protected:
  std::unique_ptr<Service> start(const std::string& script) {
    command.argv = {"/bin/sh", "-c", script};
    command.view.visible = system_paths();
    return box.start_service(command);
  }

  static constexpr std::chrono::seconds kLong{60};
};
INSTANTIATE_TEST_SUITE_P(Sandbox, Serving, testing::ValuesIn(support::available_modes()), support::mode_name);

TEST_P(Serving, OneProcessAnswersEachLineAndHoldsNoSlotMeanwhile) {
  const auto service = start("sum=0; while read n; do sum=$((sum + n)); echo $sum; done");
  EXPECT_EQ(service->ask("20", kLong), "20");
  EXPECT_TRUE(
      box.run_alone({.argv = {"/bin/true"}, .view = command.view, .limits = command.limits}).succeeded());
  EXPECT_EQ(service->ask("22", kLong), "42");
}

TEST_P(Serving, OneThatEndsStallsOrFloodsGivesNoAnswer) {
  command.limits.output_bytes = 1000;
  EXPECT_EQ(start("exit 1")->ask(std::string(1 << 20, 'a'), kLong), std::nullopt);
  EXPECT_EQ(start("sleep 50")->ask("a", std::chrono::milliseconds(50)), std::nullopt);
  EXPECT_EQ(start("printf %2000s a; sleep 50")->ask("a", kLong), std::nullopt);
}

class Lifetime : public support::EveryMode {
 protected:
  /// Starts a run that lingers, and waits until its grandchild lives.
  std::future<Result> start_lingering(const std::stop_token& cancel = {}) {
    auto run = std::async(std::launch::async, [this, cancel] {
      return probe({"orphan", orphan, "60000"}, cancel);
    });
    EXPECT_TRUE(eventually([&] { return is_running(orphan); }));
    return run;
  }

  /// A process name of at most 15 characters that no other test uses.
  std::string orphan = "orphan" + host.path().string().substr(host.path().string().size() - 7);
};
INSTANTIATE_TEST_SUITE_P(Sandbox, Lifetime, testing::ValuesIn(support::available_modes()),
                         support::mode_name);

TEST_P(Lifetime, ChildrenDoNotOutliveTheRun) {
  EXPECT_TRUE(can({"orphan", orphan, "200"}));
  EXPECT_FALSE(is_running(orphan));
}

TEST_P(Lifetime, CancellingEndsOnlyThatRun) {
  std::stop_source cancel;
  auto run = start_lingering(cancel.get_token());
  cancel.request_stop();
  EXPECT_EQ(run.get().ending, Ending::cancelled);
  EXPECT_FALSE(is_running(orphan));
  EXPECT_TRUE(can({"sleep", "30"}));
}

TEST_P(Lifetime, InterruptingEndsEveryRun) {
  auto run = start_lingering();
  box.interrupt();
  EXPECT_THROW(run.get(), Interrupted);
  EXPECT_FALSE(is_running(orphan));
  EXPECT_THROW(probe({"exit", "0"}), Interrupted);
}

TEST_P(Lifetime, ARunAloneWaitsForTheOthers) {
  Command quick = command;
  quick.argv = {"program/probe", "exit", "0"};
  std::stop_source cancel;
  auto first = start_lingering(cancel.get_token());
  EXPECT_TRUE(box.run(quick).succeeded()) << "there is a second slot";
  auto alone = std::async(std::launch::async, [&] { return box.run_alone(quick); });
  EXPECT_EQ(alone.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
  cancel.request_stop();
  EXPECT_TRUE(alone.get().succeeded());
}

TEST_P(Lifetime, ItsOwnFailureIsAnExceptionAndItRecovers) {
  command.argv = {"program/absent"};
  EXPECT_EQ(box.run(command).code, 126) << "what a compiler left is the program's affair";
  command.argv = {"/absent"};
  EXPECT_THAT([&] { box.run(command); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("absent")));
  command.output = "/dev/full";
  EXPECT_THROW(probe({"print", "10"}), std::runtime_error);
  command.output = host / "output";
  EXPECT_TRUE(can({"print", "10"}));
}

TEST_P(Lifetime, TheNextStartClearsWhatTheDeadLeft) {
  std::vector<fs::path> parents = box.mode().cgroups;
  parents.push_back(box.mode().temporary);
  std::vector<OwnedFolder> live;
  const std::string stale = std::string(kRunPrefix) + orphan.substr(orphan.size() - 6);
  for (const fs::path& parent : parents) {
    fs::create_directory(parent / stale);
    live.emplace_back(parent, kRunPrefix);
  }
  // Under v2 a second sandbox in one process would start from the leaf, so it sweeps by hand.
  if (box.mode().accounting == Accounting::cgroup2) OwnedFolder::sweep(parents[0], kRunPrefix);
  Options next = GetParam();
  if (next.accounting == Accounting::cgroup2) next.accounting = Accounting::watchdog;
  const Sandbox started(next);
  for (const fs::path& parent : parents) EXPECT_FALSE(fs::exists(parent / stale)) << parent;
  for (const OwnedFolder& folder : live) EXPECT_TRUE(fs::exists(folder.path()));
}

TEST(Sandbox, LeavesItsStartingCgroupAsItWas) {
  const std::string before = read_setting("/proc/self/cgroup");
  const std::optional<fs::path> start = own_cgroup("");
  const std::string controllers = start ? read_setting(*start / "cgroup.subtree_control") : "";
  { const Sandbox box({.helper = support::helper_path()}); }
  EXPECT_EQ(read_setting("/proc/self/cgroup"), before);
  if (!start) return;
  EXPECT_EQ(read_setting(*start / "cgroup.subtree_control"), controllers);
  EXPECT_FALSE(fs::exists(*start / "grader-main"));
}

}  // namespace
}  // namespace sandbox
