#include <fmt/core.h>

#include <map>
#include <string>
#include <vector>

#include "build/builder.h"
#include "cli/command.h"
#include "cli/context.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/gradebook.h"
#include "core/strings.h"
#include "io/json.h"
#include "io/parallel.h"
#include "language/language.h"
#include "language/toolchain.h"
#include "plugin/registry.h"
#include "sandbox/mode.h"
#include "sandbox/sandbox.h"

namespace grader {
namespace {

using sandbox::Accounting;
using sandbox::Identity;
using sandbox::Isolation;

struct HealthCheck {
  std::string subject;
  /// "ok", "weak" or "fail".
  std::string status;
  std::string detail;
  /// Empty where there is nothing to mend.
  std::string remedy;
  /// A language that is not installed, which is no fault unless it is wanted.
  bool absent = false;
};

constexpr const char* kAllowNamespaces =
    "Allow user namespaces, or run as root. Ubuntu 24.04: sysctl "
    "kernel.apparmor_restrict_unprivileged_userns=0. "
    "Docker: run with --cap-add SYS_ADMIN --security-opt apparmor=unconfined --security-opt "
    "systempaths=unconfined.";

/// Why those mechanisms were passed over, a line each.
std::string obstacles_to(const sandbox::Sandbox& box, const Strings& mechanisms) {
  std::string text;
  for (const sandbox::Obstacle& obstacle : box.obstacles()) {
    if (contains(mechanisms, obstacle.mechanism))
      text += fmt::format("Not {}: {}\n", obstacle.mechanism, obstacle.reason);
  }
  return text.empty() ? "The configuration asks for this mode.\n" : text;
}

HealthCheck check_isolation(const sandbox::Sandbox& box) {
  if (box.mode().isolation == Isolation::namespaces) {
    return {"isolation", "ok",
            "namespaces and seccomp: no network, no other processes, no host files but the toolchain"};
  }
  if (box.mode().isolation == Isolation::none) {
    return {"isolation", "fail", "none: programs can read and change your files, answers included",
            "Set sandbox.isolation to auto in the configuration."};
  }
  return {"isolation", "weak",
          fmt::format("Landlock {} and seccomp: no network and no host files but the toolchain; a program "
                      "can still learn "
                      "whether a path exists, and its size",
                      box.mode().landlock_abi),
          obstacles_to(box, {"namespaces"}) + kAllowNamespaces};
}

HealthCheck check_accounting(const sandbox::Sandbox& box) {
  if (box.mode().accounting != Accounting::watchdog) {
    return {"accounting", "ok",
            fmt::format("cgroup v{}: the kernel counts the time, memory and processes of the whole tree",
                        box.mode().accounting == Accounting::cgroup2 ? 2 : 1)};
  }
  return {"accounting", "weak",
          "a watchdog: memory is read every 10 ms, so a program can briefly exceed its limit before it is "
          "stopped",
          obstacles_to(box, {"cgroup2", "cgroup1"}) +
              "Start the grader in a cgroup of its own: systemd-run --user --scope -p Delegate=yes grader "
              "... (as root, without --user)"};
}

HealthCheck check_identity(const sandbox::Sandbox& box) {
  return {"identity", "ok",
          box.mode().identity == Identity::own_uid ? "each run has an unprivileged uid of its own"
                                                   : "runs have your uid, without any privilege"};
}

HealthCheck check_environments(const Environments& environments) {
  const std::string obstacle = environments.obstacle();
  if (obstacle.empty())
    return {"environment", "ok",
            "problems can have environments of their own, as Gradescope's autograders need"};
  return {"environment", "fail", "a problem that has an environment is not graded: " + obstacle,
          kAllowNamespaces};
}

HealthCheck check_language(Builder& builder, const Language& language) {
  try {
    builder.self_test(language, true);
    const Toolchain& tools = builder.toolchain(language.id);
    // Where a script starts the real tools, its own path says nothing.
    const std::string tool = language.installation.uses.empty()
                                 ? (tools.compile.empty() ? tools.run : tools.compile)[0]
                                 : join(language.installation.uses, ", ");
    return {language.id, "ok", fmt::format("{} passes its self-test ({})", language.name, tool)};
  } catch (const MissingTool& error) {
    return {language.id, "fail", error.what(), "", true};
  } catch (const std::exception& error) {
    return {language.id, "fail", error.what()};
  }
}

/// Test frameworks, and the tools of checks.
std::vector<HealthCheck> check_harnesses(Builder& builder, const Registry& registry) {
  std::map<std::string, HealthCheck> found;
  for (const std::string& id : registry.submission_languages()) {
    for (const auto& [name, variant] : registry.languages.at(id).harnesses) {
      try {
        builder.toolchain(*variant);
        if (registry.frameworks.has(name))
          found.emplace(name, HealthCheck{name, "ok", variant->name + " is installed"});
      } catch (const MissingTool& error) {
        const bool is_framework = registry.frameworks.has(name);
        if (is_framework || variant->installation.package != registry.languages.at(id).installation.package)
          found.emplace(is_framework ? name : name + variant->installation.package,
                        HealthCheck{name, "fail", error.what(), "", true});
      }
    }
  }
  std::vector<HealthCheck> checks;
  checks.reserve(found.size());
  for (const auto& [key, check] : found) checks.push_back(check);
  return checks;
}

class Doctor : public Command {
 public:
  int run(Context& context) override;
};

int Doctor::run(Context& context) {
  std::vector<HealthCheck> checks;
  Json json = Json::object();
  int status = kDone;
  try {
    Builder& builder = context.tools().builder;
    const sandbox::Sandbox& box = context.sandbox();
    json = {{"isolation", name_of(box.mode().isolation)},
            {"accounting", name_of(box.mode().accounting)},
            {"identity", name_of(box.mode().identity)}};
    const Strings languages = context.registry().submission_languages();
    checks.resize(languages.size());
    context.terminal.status("trying each language");
    for_each_index(languages.size(), box.slots(), [&](std::size_t i) {
      checks[i] = check_language(builder, context.registry().languages.at(languages[i]));
    });
    for (const HealthCheck& each : check_harnesses(builder, context.registry())) checks.push_back(each);
    checks.insert(checks.begin(), {check_isolation(box),
                                   check_accounting(box),
                                   check_identity(box),
                                   {"state", "ok", context.config.state},
                                   {"config", "ok", context.config.file},
                                   check_environments(*context.tools().environments)});
  } catch (const sandbox::Unavailable& error) {
    checks = {{"isolation", "fail", error.what(),
               std::string(kAllowNamespaces) + "\nOr use Linux 5.13 or later with Landlock enabled."}};
    status = kGraderFailed;
  }

  context.terminal.status("");
  for (const HealthCheck& check : checks) {
    const Style worse = check.status == "fail" && !check.absent ? Style::bad : Style::caution;
    context.terminal.line({{fmt::format("{:<6}", check.absent ? "none" : check.status),
                            check.status == "ok" ? Style::good : worse},
                           {fmt::format("{:<11} ", check.subject), Style::strong},
                           {check.detail}});
    context.terminal.block(check.remedy, 18, Style::faint);
    json["checks"].push_back({{"subject", check.subject},
                              {"status", check.status},
                              {"detail", check.detail},
                              {"remedy", check.remedy}});
  }
  context.print_json(json);
  return status;
}

const Bundled<CommandEntry> kDoctor({"doctor", 130,
                                     "Say what this machine enforces, and how to mend the rest",
                                     make_command<Doctor>});

}  // namespace

}  // namespace grader
