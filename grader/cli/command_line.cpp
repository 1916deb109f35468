#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>
#include <vector>

#include "core/bundled.h"
#include "core/error.h"
#include "problem/input/input_format.h"

namespace grader {
namespace {

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<typename Value>(Value* target) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(option.name, *target, option.help);
        } else {
          return app.add_option(option.name, *target, option.help);
        }
      },
      option.target);
  added->required(option.is_required)->envname(option.environment);
  if (std::holds_alternative<int*>(option.target))
    added->check(CLI::Range(option.range.first, option.range.second));
  if (std::holds_alternative<Strings*>(option.target) && option.name.starts_with('-'))
    added->delimiter(',')->allow_extra_args(false);
  for (const std::string& other : option.excludes) added->excludes(other);
}

class CommandLineParser {
 public:
  CommandLineParser() {
    app_.set_version_flag("--version", "grader " GRADER_VERSION);
    app_.footer(
        "Exit status: 0 accepted or done; 1 not accepted, or a check failed; 2 bad input; 3 the grader "
        "failed.");
    app_.require_subcommand(0, 1);
    // For the build, which makes the man page with it.
    app_.add_flag_callback("--manual", [this] { throw CLI::CallForVersion(manual(), 0); })->group("");
    add_common_options(app_);
    std::vector<CommandEntry> entries = Bundled<CommandEntry>::all();
    std::ranges::sort(entries, {}, &CommandEntry::position);
    for (const CommandEntry& entry : entries) add_command(entry);
  }

  std::optional<Invocation> parse(int argc, char** argv) {
    if (argc > 1 && argv[1][0] != '-' && !contains(names_, argv[1]))
      throw InputError(std::string("unknown command '") + argv[1] + "'; " + suggest(argv[1], names_));
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return std::nullopt;
    } catch (const CLI::ParseError& error) {
      throw InputError(std::string(error.what()) + " (see --help)");
    }
    for (auto& [parser, command] : commands_) {
      if (parser->parsed()) return Invocation{common_, std::move(command)};
    }
    throw InputError("no command given; expected one of: " + join(names_, ", ") + " (see --help)");
  }

 private:
  void add_common_options(CLI::App& app) {
    add_option(app, {"--config", &common_.config, "The configuration file"});
    add_option(app, {.name = "-j,--jobs",
                     .target = &common_.jobs,
                     .help = "How many programs run at once (default: one for each core)",
                     .range = {1, 256}});
    add_option(app, {"--json", &common_.json, "Print one JSON document"});
    add_option(app, {"-v,--verbose", &common_.verbose, "Log each step"});
  }

  void add_command(const CommandEntry& entry) {
    const Strings words = split_words(entry.name);
    if (words.size() == 1) names_.push_back(entry.name);
    CLI::App& parser = *(words.size() == 1 ? &app_ : app_.get_subcommand(words[0]))
                            ->add_subcommand(words.back(), entry.help);
    if (entry.make == nullptr) {
      parser.require_subcommand(1);
      return;
    }
    add_common_options(parser);
    for (const Option& option : commands_.emplace_back(&parser, entry.make()).second->options())
      add_option(parser, option);
  }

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

  CLI::App app_{"An online judge for programming courses.", "grader"};
  CommonOptions common_;
  std::vector<std::pair<const CLI::App*, std::unique_ptr<Command>>> commands_;
  Strings names_;
};

}  // namespace

std::optional<Invocation> parse_command_line(int argc, char** argv) {
  return CommandLineParser().parse(argc, argv);
}

}  // namespace grader
