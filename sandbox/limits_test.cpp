#include <csignal>

#include "tests/support/every_mode.h"

namespace sandbox {
namespace {

using namespace std::chrono_literals;
constexpr std::int64_t kMiB = 1 << 20;

class Limit : public support::EveryMode {};
INSTANTIATE_TEST_SUITE_P(Sandbox, Limit, testing::ValuesIn(support::available_modes()), support::mode_name);

TEST_P(Limit, ExitStatusAndSignalAreToldApart) {
  const Result exited = probe({"exit", "137"});
  EXPECT_EQ(exited.ending, Ending::exited);
  EXPECT_EQ(exited.code, 137);
  const Result killed = probe({"raise", "9"});
  EXPECT_EQ(killed.ending, Ending::signalled);
  EXPECT_EQ(killed.code, SIGKILL);
  EXPECT_EQ(probe({"abort"}).code, SIGABRT);
}

TEST_P(Limit, CpuTime) {
  command.limits.cpu_time = 500ms;
  const Result under = probe({"burn", "400"});
  EXPECT_TRUE(under.succeeded());
  EXPECT_GE(under.cpu_time, 380ms);
  EXPECT_EQ(probe({"burn", "560"}).ending, Ending::cpu_limit);
}

TEST_P(Limit, CpuTimeOfChildrenNeverWaitedForCounts) {
  command.limits.cpu_time = 500ms;
  EXPECT_EQ(probe({"burn-in-children", "4", "300"}).ending, Ending::cpu_limit);
}

TEST_P(Limit, WallTime) {
  command.limits.wall_time = 800ms;
  EXPECT_TRUE(can({"sleep", "500"}));
  EXPECT_EQ(probe({"sleep", "1200"}).ending, Ending::wall_limit);
}

TEST_P(Limit, AStoppedProgramStillEnds) {
  command.limits.wall_time = 300ms;
  EXPECT_EQ(probe({"raise", std::to_string(SIGSTOP)}).ending, Ending::wall_limit);
}

TEST_P(Limit, WaitingForACoreIsNotTheProgramsFault) {
  command.limits.wall_time = 500ms;
  cpu_set_t all, one;
  sched_getaffinity(0, sizeof all, &all);
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  {
    std::list<Process> load;
    for (int i = 0; i < 4; ++i) {
      load.emplace_back(std::vector<std::string>{support::probe_path(), "burn", "5000"}, Process::Options());
    }
    Connection pinned(support::helper_path(), box.mode());
    command.argv = {"program/probe", "burn", "250"};
    EXPECT_TRUE(pinned.run(command).succeeded());
  }
  sched_setaffinity(0, sizeof all, &all);
}

TEST_P(Limit, Memory) {
  command.limits.memory_bytes = 64 * kMiB;
  const Result under = probe({"touch", "60"});
  EXPECT_TRUE(under.succeeded());
  EXPECT_GE(under.memory_bytes, 59 * kMiB);
  EXPECT_LE(under.memory_bytes, 64 * kMiB);
  EXPECT_EQ(probe({"touch", "66"}).ending, Ending::memory_limit);
}

TEST_P(Limit, MemoryOfTheWholeTreeCounts) {
  command.limits.memory_bytes = 64 * kMiB;
  EXPECT_EQ(probe({"touch-in-children", "3", "30"}).ending, Ending::memory_limit);
  EXPECT_EQ(probe({"touch-without-main-thread", "80"}).ending, Ending::memory_limit);
}

TEST_P(Limit, AddressSpaceIsFree) {
  command.limits.memory_bytes = 16 * kMiB;
  EXPECT_TRUE(can({"reserve", "512"}));
}

TEST_P(Limit, LargeInputAndOutputAreNotMemory) {
  command.limits.memory_bytes = 16 * kMiB;
  command.input = host.write("input", std::string(40 * kMiB, 'x'));
  const Result copied = probe({"copy", "/dev/stdin"});
  EXPECT_TRUE(copied.succeeded());
  EXPECT_LT(copied.memory_bytes, 8 * kMiB);
  EXPECT_EQ(fs::file_size(command.output), 40 * kMiB);
  EXPECT_TRUE(can({"map-input"}));
}

TEST_P(Limit, Stack) {
  command.limits.stack_bytes = 32 * kMiB;
  EXPECT_TRUE(can({"recurse", "30000"}));
  const Result over = probe({"recurse", "34000"});
  EXPECT_EQ(over.ending, Ending::signalled);
  EXPECT_EQ(over.code, SIGSEGV);
}

TEST_P(Limit, Output) {
  command.limits.output_bytes = 1'000'000;
  EXPECT_TRUE(can({"print", "1000000"}));
  EXPECT_EQ(probe({"print", "1000001"}).ending, Ending::output_limit);
  EXPECT_EQ(probe({"print", "4000000000"}).ending, Ending::output_limit);
  EXPECT_EQ(fs::file_size(command.output), 1'000'000);
}

TEST_P(Limit, StandardErrorKeepsItsStartAndEnd) {
  command.limits.output_bytes = 1000;
  const Result result = probe({"complain", "5000000"});
  EXPECT_TRUE(result.succeeded());
  EXPECT_LT(result.errors.size(), 66'000);
  EXPECT_TRUE(result.errors.ends_with("xxthe end"));
  command.limits.counts_errors = true;
  EXPECT_TRUE(probe({"complain", "900"}).succeeded());
  EXPECT_EQ(probe({"complain", "1001"}).ending, Ending::output_limit);
}

TEST_P(Limit, FileSize) {
  command.limits.file_bytes = 1'000'000;
  EXPECT_TRUE(can({"files", "1", "1000000"}));
  EXPECT_EQ(probe({"files", "1", "1000001"}).ending, Ending::file_limit);
  EXPECT_TRUE(can({"files", "4", "250000"}));
  EXPECT_EQ(probe({"files", "4", "250001"}).ending, Ending::file_limit);
}

TEST_P(Limit, FileCount) {
  command.limits.files = 20;
  EXPECT_TRUE(can({"files", "20", "1"}));
  EXPECT_EQ(probe({"files", "21", "1"}).ending, Ending::file_limit);
}

TEST_P(Limit, OpenFiles) {
  command.limits.open_files = 40;
  EXPECT_TRUE(can({"descriptors", "40"}));
  EXPECT_FALSE(can({"descriptors", "41"}));
}

TEST_P(Limit, Processes) {
  command.limits.processes = 8;
  EXPECT_TRUE(can({"processes", "8"}));
  // The kernel refuses the fork where it can count the run's processes; else the watchdog ends the run.
  const Result over = probe({"processes", "9"});
  EXPECT_TRUE(over.ending == Ending::process_limit || (over.ending == Ending::exited && over.code == 1));
}

TEST_P(Limit, ZeroIsNotUnlimited) {
  command.limits.memory_bytes = 0;
  EXPECT_THROW(probe({"exit", "0"}), std::invalid_argument);
}

}  // namespace
}  // namespace sandbox
