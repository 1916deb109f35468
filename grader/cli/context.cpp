#include "cli/context.h"

#include <fmt/format.h>

#include "build/framework_kind.h"
#include "build/language_kind.h"
#include "cli/interruption.h"
#include "core/error.h"
#include "core/submission.h"
#include "course/import/importer_kind.h"
#include "course/report/reporter_kind.h"
#include "io/log.h"
#include "judge/checker_kind.h"
#include "judge/checks/outside_check.h"
#include "judge/descriptor_keys.h"
#include "problem/unpacked.h"
#include "sandbox/mode.h"

namespace grader {

Context::Context(const CommonOptions& common_options)
    : options(common_options),
      config(load_config(options.config)),
      terminal(options.json),
      catalog_(config.problems, {registry_, config.testdata, descriptor_keys(),
                                 [this](const fs::path& archive) {
                                   return unpacked_copy(archive, state().archives, state().scratch);
                                 },
                                 [this](const std::vector<SourceFile>& files) {
                                   return kept_copy(files, state().archives, state().scratch);
                                 }}) {
  const LazyBuildTools lazy{[this]() -> Builder& { return tools().builder; },
                            [this]() -> const Runner& { return tools().runner; }};
  // Languages come first, since the others are programs in them.
  plugin_kinds_.push_back(language_kind(registry_, config.plugins, lazy));
  plugin_kinds_.push_back(framework_kind(registry_, lazy));
  plugin_kinds_.push_back(checker_kind(registry_, lazy));
  plugin_kinds_.push_back(check_kind(registry_, lazy));
  plugin_kinds_.push_back(importer_kind(registry_, lazy));
  plugin_kinds_.push_back(reporter_kind(registry_, lazy));
  plugin_errors_ = load_plugins(plugin_kinds_, config.plugins);
  for (const std::string& error : plugin_errors_) log_warning("a plugin is left out: " + error);
}

Context::~Context() {
  on_interruption(nullptr);
}

StateFolder& Context::state() {
  if (config.state.empty()) throw InputError("there is no home folder for the caches; set GRADER_STATE_DIR");
  return state_ ? *state_ : state_.emplace(config.state, config.cache_sizes);
}

const sandbox::Sandbox& Context::sandbox() {
  if (sandbox_) return *sandbox_;
  sandbox::Options chosen = config.sandbox;
  if (options.jobs > 0) chosen.slots = options.jobs;
  chosen.log = [](const std::string& text) { log_debug(text); };
  sandbox_.emplace(chosen);
  on_interruption([this] { sandbox_->interrupt(); });
  const sandbox::Mode& mode = sandbox_->mode();
  log_debug(fmt::format("sandbox: {}, {}, {}", name_of(mode.isolation), name_of(mode.accounting),
                        name_of(mode.identity)));
  if (mode.isolation == sandbox::Isolation::none)
    log_warning("programs run UNCONFINED and can read and change your files, as " + config.file.string() +
                " asks");
  return *sandbox_;
}

const JudgeTools& Context::tools() {
  if (tools_) return *tools_;
  sandbox();
  runner_.emplace(*sandbox_, state().scratch);
  runner_->hide(state().path.parent_path());
  runner_->hide(config.testdata);
  for (const fs::path& folder : config.problems) runner_->hide(folder);
  builder_.emplace(registry_.languages, *runner_, state().builds, state().header_uses, config.build);
  environments_.emplace(state().layers, *runner_, [this](std::shared_ptr<const SystemRoot> root) {
    BuildOptions inside = config.build;
    inside.root = std::move(root);
    return std::make_shared<Builder>(registry_.languages, *runner_, state_->builds, state_->header_uses,
                                     inside);
  });
  return tools_.emplace(
      JudgeTools{registry_, *builder_, *runner_, state().blobs, state().results, &*environments_});
}

Store& Context::store(const std::string& url) {
  if (store_) return *store_;
  if (url.empty() && config.database.empty())
    throw InputError("there is no home folder for the database; set GRADER_STATE_DIR or --database");
  return store_.emplace(url.empty() ? config.database : url);
}

void Context::print_json(const Json& document) {
  if (options.json) terminal.write(json_text(document));
}

}  // namespace grader
