#include "cli/context.h"

#include <fmt/core.h>

#include "cli/interruption.h"
#include "course/importers.h"
#include "course/outside_plugins.h"
#include "course/report/reporters.h"
#include "io/environment.h"
#include "io/json.h"
#include "io/log.h"
#include "io/text.h"
#include "judge/outside_checker.h"
#include "judge/unpacked.h"
#include "plugin/sources.h"
#include "plugin/token_checker.h"

namespace grader {
namespace {

const Registry& fill_registry(Registry& registry, const Config& config,
                              const std::function<Runner&()>& runner) {
  add_bundled_checkers(registry);
  add_bundled_importers(registry);
  add_bundled_reporters(registry);
  registry.load_folders(config.plugins);
  for (const OutsidePlugin& plugin : registry.outside) {
    if (plugin.kind == "checker") registry.checkers.add(plugin.name, outside_checker(plugin, runner));
    if (plugin.kind == "importer")
      registry.importers.add(plugin.name, std::make_shared<Importer>(outside_importer(plugin, runner)));
    if (plugin.kind == "reporter")
      registry.reporters.add(plugin.name,
                             std::make_shared<Reporter>(outside_reporter(plugin, runner, write_grades_json)));
  }
  for (const std::string& error : registry.errors) log_warning("a plugin is left out: " + error);
  return registry;
}

}  // namespace

Context::Context(const Arguments& given)
    : arguments(given),
      config(load_config(given.config)),
      registry(fill_registry(registry_, config, [this]() -> Runner& { return runner(); })),
      catalog(config.problems, config.testdata, registry,
              [this](const fs::path& archive) { return unpacked_copy(archive, state()); }),
      terminal(given.json) {}

Context::~Context() {
  on_interruption(nullptr);
}

const StateFolder& Context::state() {
  if (config.state.empty()) throw InputError("there is no home folder for the caches; set GRADER_STATE_DIR");
  return state_ ? *state_ : state_.emplace(config.state, config.cache_bytes);
}

Runner& Context::runner() {
  if (runner_) return *runner_;
  sandbox::Options options = config.sandbox;
  if (arguments.jobs > 0) options.slots = arguments.jobs;
  sandbox_.emplace(options);
  on_interruption([this] { sandbox_->interrupt(); });
  const sandbox::Mode& mode = sandbox_->mode();
  log_debug(fmt::format("sandbox: {}, {}, {}", name_of(mode.isolation), name_of(mode.accounting),
                        name_of(mode.identity)));
  if (mode.isolation == sandbox::Isolation::none) {
    log_warning("programs run UNCONFINED and can read and change your files, as " + config.file.string() +
                " asks");
  }
  runner_.emplace(registry, *sandbox_, state(), config.runner);
  runner_->hide(config.testdata);
  for (const fs::path& folder : config.problems) runner_->hide(folder);
  return *runner_;
}

Store& Context::store() {
  const std::string& url = arguments.database.empty() ? config.database : arguments.database;
  if (url.empty())
    throw InputError("there is no home folder for the database; set GRADER_STATE_DIR or --database");
  return store_ ? *store_ : store_.emplace(url);
}

Client Context::client() const {
  return {arguments.server, environment_variable("GRADER_TOKEN")};
}

Submission Context::chosen_submission() const {
  if (!arguments.encoding.empty()) require_known_encoding(arguments.encoding);
  return read_submission({arguments.files.begin(), arguments.files.end()},
                         {arguments.language, arguments.encoding}, registry);
}

Strings Context::chosen_reporters() const {
  Strings names;
  for (const std::string& name : arguments.reports) {
    registry.reporters.at(name);
    if (!contains(names, name)) names.push_back(name);
  }
  return names;
}

std::vector<Catalog::Entry> Context::chosen_problems() const {
  if (arguments.problems.empty()) return catalog.list();
  std::vector<Catalog::Entry> entries;
  for (const std::string& name : arguments.problems) {
    try {
      entries.push_back({name, catalog.find(name)});
    } catch (const InputError& error) {
      if (arguments.problems.size() == 1) throw;
      entries.push_back({name, std::nullopt, error.what()});
    }
  }
  return entries;
}

void Context::print_json(const Json& document) {
  if (arguments.json) terminal.write(json_text(document));
}

ExitStatus exit_status_for(Verdict verdict) {
  if (verdict == Verdict::judge_error) return kGraderFailed;
  return verdict == Verdict::accepted ? kDone : kNotAccepted;
}

}  // namespace grader
