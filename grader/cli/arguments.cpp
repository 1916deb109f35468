#include "cli/arguments.h"

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "core/error.h"

namespace grader {
namespace {

constexpr const char* kProblemHelp = "A problem's id, or the path of its folder or zip";

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "grader " GRADER_VERSION);
    app_.footer(
        "Exit status: 0 accepted or done; 1 not accepted, or a check failed; 2 bad input; 3 the grader "
        "failed.");
    app_.require_subcommand(0, 1);
    // For the build, which makes the man page with it.
    app_.add_flag_callback("--manual", [this] { throw CLI::CallForVersion(manual(), 0); })->group("");
    add_common_options(app_);

    CLI::App& submit = add_command("submit", "Judge one solution", run_submit);
    add_solution_arguments(submit);
    submit.add_option("--out", arguments_.out, "The folder for reports (default: the current one)");
    add_judging_options(submit, "Also write these reports, such as junit,gradescope");
    submit.add_flag("--explain", arguments_.explain, "If it fails, show a small input on which it does");
    submit
        .add_option("--input", arguments_.input,
                    "Run it and the reference on this file or -, instead of the tests")
        ->excludes("--server", "--explain", "--report", "--out");
    add_search_options(submit, "10s");

    CLI::App& batch = add_command("batch", "Grade a class", run_batch);
    batch.add_option("ASSIGNMENT", arguments_.problem, "A problem, or an assignment's YAML file")->required();
    batch.add_option("SUBMISSIONS", arguments_.submissions, "The course system's download, or a folder")
        ->required();
    batch.add_option("--out", arguments_.out, "The folder for reports")->required();
    batch.add_option(
        "--from", arguments_.from,
        "canvas, moodle, blackboard, folders, files, or a pattern such as '{student}_{problem}.*'");
    batch.add_option("--roster", arguments_.roster, "A CSV of the class, to show who handed in nothing");
    batch.add_option("--times", arguments_.times, "A CSV with the columns id and submitted");
    batch.add_option("--worksheet", arguments_.worksheet, "Moodle's grading worksheet, to fill in");
    batch.add_option("--overrides", arguments_.overrides,
                     "Your decisions (default: overrides.yaml among the reports)");
    batch.add_flag("--fresh", arguments_.fresh, "Ignore cached builds and results");
    batch.add_flag("--no-explain", arguments_.no_explain,
                   "Do not look for small inputs on which programs fail");
    add_judging_options(batch, "Write only these reports, such as csv,html");

    CLI::App& regen =
        add_command("regen", "Rebuild the expected outputs from the reference solver", run_regen);
    regen.add_option("PROBLEM", arguments_.problems, "Ids or folders (default: all)");
    regen.add_flag("--check", arguments_.check, "Write nothing; exit 1 if anything is out of date");

    add_command("verify", "Check a problem's inputs, answers and sample solutions", run_verify)
        .add_option("PROBLEM", arguments_.problems, "Ids or folders (default: all)");
    add_command("problems", "List the problems, or show one", run_problems)
        .add_option("PROBLEM", arguments_.problem, kProblemHelp);
    CLI::App& counterexample = add_command(
        "counterexample", "Find the smallest input on which a solution is wrong", run_counterexample);
    add_solution_arguments(counterexample);
    add_encoding_option(counterexample);
    add_search_options(counterexample, "10s");

    CLI::App& harden = add_command(
        "harden", "Find wrong programs that the tests accept, and tests that catch them", run_harden);
    harden.add_option("PROBLEM", arguments_.problem, kProblemHelp)->required();
    harden.add_option("SOLUTION", arguments_.files, "More programs to try, or folders of them");
    harden.add_flag("--write", arguments_.write, "Add the new tests to the problem");
    harden
        .add_option("--mutants", arguments_.mutants,
                    "The most mutants of the reference to try (default: 200)")
        ->check(CLI::Range(0, 100'000));
    add_search_options(harden, "3s for each program");

    add_command("new", "Start a problem that already passes verify", run_new)
        .add_option("DIR", arguments_.problem, "A new or empty folder")
        ->required();
    add_server_commands();
    add_command("plugins", "List the plugins, and run their self-tests", run_plugins);
    add_command("doctor", "Say what this machine enforces, and how to mend the rest", run_doctor);
  }

  std::optional<Arguments> parse(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-' && !contains(names_, argv[1])) {
      throw InputError(std::string("unknown command '") + argv[1] + "'; " + suggest(argv[1], names_));
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw InputError(std::string(error.what()) + " (see --help)");
    }
    if (arguments_.command == nullptr)
      throw InputError("no command given; expected one of: " + join(names_, ", ") + " (see --help)");
    return arguments_;
  }

 private:
  std::string manual() const {
    std::string roff = ".TH GRADER 1 \"\" \"grader " GRADER_VERSION
                       "\"\n.SH NAME\ngrader \\- an online judge for programming courses\n"
                       ".SH SYNOPSIS\n.B grader\n.I COMMAND\n[\\fIARGUMENT\\fR...]\n.SH OPTIONS\nEvery "
                       "command takes these.\n";
    add_to_manual(app_, "grader", roff);
    return roff + ".SH \"EXIT STATUS\"\n" + replace_all(app_.get_footer(), "Exit status: ", "") +
           "\n.SH ENVIRONMENT\n.TP\n.B GRADER_STATE_DIR\nWhere the caches and the embedded database live.\n"
           ".TP\n.B GRADER_PLUGIN_PATH\nMore plugin folders, separated by colons.\n"
           ".TP\n.B GRADER_TOKEN\nThe token for \\-\\-server.\n.TP\n.B NO_COLOR\nTurns colour off.\n"
           ".SH FILES\n.I ~/.config/grader/config.yaml\n.SH \"SEE ALSO\"\nThe manual in share/doc/grader, "
           "under the installation's prefix.";
  }

  void add_to_manual(const CLI::App& command, const std::string& name, std::string& roff) const {
    if (&command != &app_) roff += ".SS " + name + "\n" + command.get_description() + ".\n";
    for (const CLI::Option* option : command.get_options()) {
      const bool is_common = &command != &app_ && app_.get_option_no_throw(option->get_name()) != nullptr;
      if (is_common || option->get_group().empty()) continue;
      roff += ".TP\n.B " + replace_all(option->get_name(option->get_positional(), true), "-", "\\-") +
              "\n\\&" + option->get_description() + "\n";
    }
    if (&command == &app_) roff += ".SH COMMANDS\n";
    for (const CLI::App* each : command.get_subcommands({}))
      add_to_manual(*each, name + " " + each->get_name(), roff);
  }

  void add_common_options(CLI::App& app) {
    app.add_option("--config", arguments_.config, "The configuration file");
    app.add_option("-j,--jobs", arguments_.jobs, "How many programs run at once (default: one for each core)")
        ->check(CLI::Range(1, 256));
    app.add_flag("--json", arguments_.json, "Print one JSON document");
    app.add_flag("-v,--verbose", arguments_.verbose, "Log each step");
  }

  void add_server_commands() {
    const auto with_database = [this](CLI::App& command) -> CLI::App& {
      command
          .add_option("--database", arguments_.database,
                      "postgresql://..., or a SQLite file (default: one in the state folder)")
          ->envname("GRADER_DATABASE");
      return command;
    };
    with_database(add_command("serve", "Run the daemon: a queue, an HTTP API and a web page", run_serve))
        .add_option("--listen", arguments_.listen, "HOST:PORT (default: 127.0.0.1:8420)");
    with_database(add_command("worker", "Judge for a daemon that has the same database", run_worker));

    names_.emplace_back("user");
    CLI::App& user = *app_.add_subcommand("user", "Manage the daemon's users")->require_subcommand(1);
    const auto add_action = [&](const char* name, const char* help, int (*run)(Context&)) -> CLI::App& {
      return with_database(add_command(user, name, help, run));
    };
    CLI::App& add = add_action("add", "Create a user, and print the token", run_user_add);
    add.add_option("NAME", arguments_.user)->required();
    add.add_flag("--staff", arguments_.staff, "Let them see and rejudge everything");
    CLI::App& roster = add_action("import", "Create the students of a roster, and print their tokens as CSV",
                                  run_user_import);
    roster.add_option("ROSTER", arguments_.roster)->required();
    roster.add_option("--encoding", arguments_.encoding, "The roster's encoding, if it is not Unicode");
    add_action("reset", "End a user's token, and print a new one", run_user_reset)
        .add_option("NAME", arguments_.user)
        ->required();
    add_action("revoke", "End a user's token", run_user_revoke)
        .add_option("NAME", arguments_.user)
        ->required();
    add_action("list", "List the users", run_user_list);
  }

  void add_solution_arguments(CLI::App& command) {
    command.add_option("PROBLEM", arguments_.problem, kProblemHelp)->required();
    command.add_option("FILE", arguments_.files, "One source file, several, or a folder")->required();
    command.add_option("-l,--language", arguments_.language, "A language id (default: by the extension)");
  }

  void add_encoding_option(CLI::App& command) {
    command.add_option("--encoding", arguments_.encoding,
                       "The encoding of what is not Unicode, such as CP949");
  }

  void add_search_options(CLI::App& command, const std::string& budget) {
    command.add_option("--seed", arguments_.seed, "Of the random inputs (default: 1)");
    command.add_option("--budget", arguments_.budget, "How long to search (default: " + budget + ")");
  }

  void add_judging_options(CLI::App& command, const std::string& reports_help) {
    command.add_option("--server", arguments_.server, "Judge on this daemon, with the token in GRADER_TOKEN");
    command.add_option("--report", arguments_.reports, reports_help)->delimiter(',')->allow_extra_args(false);
    add_encoding_option(command);
    command.add_flag("--all", arguments_.all, "Also run tests that can no longer change the score");
  }

  CLI::App& add_command(const std::string& name, const std::string& help, int (*run)(Context&)) {
    names_.push_back(name);
    return add_command(app_, name, help, run);
  }

  CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& help,
                        int (*run)(Context&)) {
    CLI::App& command = *parent.add_subcommand(name, help);
    add_common_options(command);
    command.callback([this, run] { arguments_.command = run; });
    return command;
  }

  CLI::App app_{"An online judge for programming courses.", "grader"};
  Arguments arguments_;
  Strings names_;
};

}  // namespace

std::optional<Arguments> parse_arguments(int argc, char** argv) {
  return Parser().parse(argc, argv);
}

}  // namespace grader
