#include <gmock/gmock.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>

#include "tests/support/every_mode.h"

namespace sandbox {
namespace {

class Confinement : public support::EveryMode {};
INSTANTIATE_TEST_SUITE_P(Sandbox, Confinement, testing::ValuesIn(support::available_modes()),
                         support::mode_name);

/// The control: outside the sandbox, the same probe does get through.
bool can_on_host(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), support::probe_path());
  return Process(arguments, {}).wait(std::chrono::minutes(1)) == 0;
}

TEST_P(Confinement, OnlyVisibleFilesCanBeRead) {
  const fs::path tool = host.write("toolchain/tool", "tool");
  const fs::path secret = host.write("secret", "42");
  command.view.visible = {tool.parent_path()};
  EXPECT_TRUE(can({"read", tool}));
  EXPECT_TRUE(can_on_host({"read", secret}));
  EXPECT_FALSE(can({"read", secret}));
  EXPECT_FALSE(can({"read", "/proc/self/root" + secret.string()}));
  EXPECT_FALSE(can({"read", "/proc/1/root" + secret.string()}));
}

TEST_P(Confinement, AnswersInstalledInsideTheToolchainStayHidden) {
  const fs::path tool = host.write("usr/lib/tool", "tool");
  const fs::path answer = host.write("usr/lib/grader/testdata/1.ans", "42");
  fs::create_directory_symlink(answer.parent_path(), host / "usr/lib/shortcut");
  command.view = {.visible = {host / "usr"}, .hidden = {answer.parent_path()}};
  EXPECT_TRUE(can({"read", tool}));
  EXPECT_FALSE(can({"read", answer}));
  EXPECT_FALSE(can({"read", host / "usr/lib/shortcut/1.ans"}));
}

TEST_P(Confinement, HostFilesCannotBeChanged) {
  const fs::path tool = host.write("toolchain/tool", "tool");
  fs::permissions(tool, fs::perms(0666));
  fs::permissions(tool.parent_path(), fs::perms(0777));
  const auto written = fs::last_write_time(tool) - std::chrono::hours(1);
  fs::last_write_time(tool, written);
  command.view.visible = {tool.parent_path()};
  EXPECT_FALSE(can({"write", tool}));
  EXPECT_FALSE(can({"write", host / "toolchain/new"}));
  probe({"damage", tool});
  EXPECT_EQ(support::read(tool), "tool");
  EXPECT_EQ(fs::status(tool).permissions(), fs::perms(0666));
  EXPECT_EQ(fs::last_write_time(tool), written);
}

TEST_P(Confinement, InputAndProgramCannotBeChanged) {
  command.input = host.write("input", "1 2");
  fs::copy_file(support::probe_path(), host.write("build/data", "data").parent_path() / "probe");
  command.program = host / "build";
  EXPECT_FALSE(can({"write", "/dev/stdin"}));
  probe({"write", "program/data"});
  probe({"damage", "program/data"});
  EXPECT_EQ(support::read(command.input), "1 2");
  EXPECT_EQ(support::read(host / "build/data"), "data");
}

TEST_P(Confinement, NothingWritableIsSharedBetweenRuns) {
  const std::string name = host.path().filename().string() + "-note";
  EXPECT_TRUE(can({"write", name}));
  for (const fs::path folder : {".", "..", "/tmp", "/dev/shm", "/dev", "/"}) {
    probe({"write", folder / name});
    EXPECT_FALSE(can({"read", folder / name})) << folder;
    EXPECT_FALSE(fs::remove(folder / name)) << folder;
  }
}

TEST_P(Confinement, OnlyRegularFilesAreKept) {
  command.files = {{"folder/given", host.write("given", "given")}};
  command.keep_in = host / "kept";
  fs::create_directory(command.keep_in);
  EXPECT_TRUE(can({"plant", host.write("secret", "42")}));
  EXPECT_EQ(support::read(host / "kept/folder/given"), "given");
  EXPECT_TRUE(fs::is_regular_file(host / "kept/plain"));
  EXPECT_FALSE(fs::exists(fs::symlink_status(host / "kept/link")));
  EXPECT_FALSE(fs::exists(host / "kept/fifo"));
}

TEST_P(Confinement, AScriptCanWorkInItsOwnFolderAndOnlyLinksThatStayInsideAreKept) {
  const fs::path secret = host.write("toolchain/secret", "42");
  command.view.visible = system_paths();
  command.view.visible.push_back(secret.parent_path());
  command.keep_in = host / "kept";
  fs::create_directory(command.keep_in);
  command.argv = {
      "/bin/sh", "-ec",
      R"(mkdir -p a/b; echo 1 >a/f; touch a/f; cp -p a/f a/b/g; ln a/f a/hard; mkfifo pipe; flock a/f true
    ln -s a/f near; ln -s "$PWD/a/f" absolute; ln -s "$0" away; ln -s away further; ln -s pipe stuck; ! ln "$0" taken)",
      secret};
  const Result result = box.run(command);
  EXPECT_TRUE(result.succeeded()) << result.errors;
  for (const char* name : {"a/b/g", "a/hard", "near", "absolute"})
    EXPECT_EQ(support::read(command.keep_in / name), "1\n") << name;
  for (const char* name : {"away", "further", "stuck", "taken"})
    EXPECT_FALSE(fs::exists(fs::symlink_status(command.keep_in / name))) << name;
}

TEST_P(Confinement, FoldersThatHideTheirContentAreOverTheLimit) {
  command.view.visible = system_paths();
  command.argv = {"/bin/sh", "-c", "mkdir -p $(seq -s / 40); mkdir -m 300 locked; echo >locked/file"};
  EXPECT_EQ(box.run(command).ending, Ending::file_limit);
}

TEST(OwnedFolder, GoesWhateverIsInIt) {
  const support::Folder parent;
  {
    const OwnedFolder folder(parent.path(), "run-");
    Fd at = open_path(folder.path(), O_RDONLY);
    for (int depth = 0; depth < 3000; ++depth) {
      mkdirat(at.get(), "d", 0700);
      Fd inner = open_path("d", O_RDONLY, at.get());
      if (depth > 0) fchmod(at.get(), 0);
      at = std::move(inner);
    }
    fs::create_directory_symlink(parent.write("other/file", "").parent_path(), folder.path() / "link");
  }
  EXPECT_EQ(list_folder(open_path(parent.path(), O_RDONLY).get()), std::vector<std::string>{"other"});
  EXPECT_TRUE(fs::exists(parent / "other/file"));
}

TEST_P(Confinement, NoNetwork) {
  const Fd listener(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  check(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
  check(listen(listener.get(), 4), "listen");
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  const std::string port = std::to_string(ntohs(address.sin_port));
  EXPECT_TRUE(can_on_host({"tcp", port}));
  EXPECT_FALSE(can({"tcp", port}));
}

TEST_P(Confinement, NoUnixSockets) {
  const fs::path path = host / "socket";
  const Fd listener(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{.sun_family = AF_UNIX};
  path.string().copy(address.sun_path, sizeof address.sun_path - 1);
  check(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), "bind");
  fs::permissions(path, fs::perms::all);
  command.view.visible = {host.path()};
  EXPECT_TRUE(can_on_host({"unix", path}));
  EXPECT_FALSE(can({"unix", path}));
}

TEST_P(Confinement, OtherProcessesAreOutOfReach) {
  const Process bystander({support::probe_path(), "sleep", "60000"}, {});
  const std::string pid = std::to_string(bystander.pid());
  EXPECT_TRUE(can_on_host({"signal", pid}));
  EXPECT_FALSE(can({"signal", pid}));
  EXPECT_FALSE(can({"limit", pid}));
  EXPECT_FALSE(can({"read", "/proc/" + pid + "/environ"}));
  EXPECT_FALSE(can({"limit", "0"})) << "the supervisor";
}

TEST_P(Confinement, DangerousAndUnknownCallsFailWithEnosys) {
  for (const int call :
       {SYS_keyctl, SYS_add_key, SYS_io_uring_setup, SYS_socket, SYS_bpf, SYS_unshare, SYS_mount, SYS_shmget,
        SYS_memfd_create, SYS_perf_event_open, SYS_userfaultfd, 1000}) {
    EXPECT_EQ(probe({"errno", std::to_string(call), "0"}).code, ENOSYS) << "call " << call;
  }
  EXPECT_EQ(probe({"errno", std::to_string(SYS_clone), std::to_string(CLONE_NEWUSER)}).code, ENOSYS);
}

#ifdef __x86_64__
TEST_P(Confinement, ForeignCallsAreFatal) {
  EXPECT_EQ(probe({"i386"}).ending, Ending::signalled);
}
#endif

TEST_P(Confinement, NothingIsInherited) {
  const Fd leaked(dup(STDOUT_FILENO));
  Connection fresh(support::helper_path(), box.mode());
  command.argv = {"program/probe", "inherited"};
  EXPECT_EQ(fresh.run(command).code, 1);
  command.environment = {"GIVEN=1"};
  probe({"environment"});
  EXPECT_THAT(output(), testing::MatchesRegex("GIVEN=1\nHOME=[^\n]*box\nTMPDIR=[^\n]*box\n"));
  probe({"uid"});
  EXPECT_NE(output(), "0");
}

}  // namespace
}  // namespace sandbox
