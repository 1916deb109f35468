#include "environment/environments.h"

#include <fmt/format.h>

#include <chrono>
#include <stdexcept>

#include "environment/build_steps.h"
#include "environment/layer_maker.h"
#include "io/hash.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr const char* kUsualPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

/// What a line of shell prints there.
std::string ask_system(const Runner& runner, const SystemRoot& root, const std::string& line,
                       const std::string& argument) {
  const Runner::Captured run = runner.capture({.argv = {"/bin/sh", "-c", line, argument},
                                               .environment = root.variables,
                                               .view = {.layers = root.layers},
                                               .limits = {.cpu_time = std::chrono::seconds(10),
                                                          .wall_time = std::chrono::seconds(30),
                                                          .output_bytes = 64 * kKiB}});
  if (!run.failure.empty()) throw std::runtime_error("the environment's shell " + run.failure);
  return std::string(trim(run.output));
}

std::string id_of_all(const std::vector<Layer>& layers) {
  Strings ids;
  for (const Layer& layer : layers) ids.push_back(id_of(layer));
  return hash_of_parts(ids);
}

}  // namespace

std::string Environments::obstacle() const {
  if (!runner_.mode_name().starts_with("namespaces"))
    return "environments need namespaces, which the sandbox does not have here; `grader doctor` says how to "
           "allow them";
  // The kernel can say only by trying whether it overlays folders on this file system. An empty system has no
  // program to start.
  const sandbox::OwnedFolder work = runner_.scratch().folder();
  fs::create_directory(work.path() / "nothing");
  try {
    runner_.run(
        {.argv = {"./absent"}, .view = {.layers = {work.path() / "nothing"}}, .new_layer = work.path()});
    return "";
  } catch (const std::runtime_error& error) {
    return fmt::format(
        "environments cannot be made here ({}). They need Linux 5.11 or later, and a state folder on a local "
        "file "
        "system such as ext4, XFS or Btrfs. In a container, set GRADER_STATE_DIR to a volume",
        error.what());
  }
}

SystemRoot Environments::root_of(const std::vector<Layer>& layers) const {
  SystemRoot root{.id = id_of_all(layers), .variables = {kUsualPath, "LANG=C.UTF-8"}};
  for (const Layer& layer : layers) {
    const LayerCache::Unpacked unpacked = cache_.open(layer);
    root.layers.push_back(unpacked.files);
    root.holds.push_back(unpacked.hold);
  }
  if (layers.empty()) return root;
  const char* const print_file =
      R"([ ! -f "$0" ] || while IFS= read -r line; do printf '%s\n' "$line"; done <"$0")";
  for (const std::string& line : split(ask_system(runner_, root, print_file, "/etc/environment"), '\n')) {
    auto parts =
        match_groups(R"((export )?(?<name>\w+)=(?<quote>"?)(?<value>.*)\k<quote>$)", line, {"name", "value"});
    if (!parts || (*parts)["name"] == "HOME") continue;
    const std::string start = (*parts)["name"] + "=";
    std::erase_if(root.variables, [&](const std::string& each) { return each.starts_with(start); });
    root.variables.push_back(start + (*parts)["value"]);
  }
  root.find_program = [&runner = runner_, system = root](const std::string& name) {
    return ask_system(
        runner, system,
        R"(for folder in $(IFS=:; echo $PATH); do [ ! -x "$folder/$0" ] || { echo "$folder/$0"; break; }; done)",
        name);
  };
  return root;
}

std::vector<Layer> Environments::build(const EnvironmentRecipe& recipe, const Strings& tools) {
  std::vector<Layer> layers;
  for (const BuildStep& step : steps_for(recipe, tools)) {
    // A layer holds only changes, so it is of use only on the very layers that it was made on.
    const std::string key = step.key_after(step.kind == BuildStep::Kind::image ? "" : id_of_all(layers));
    std::optional<Layer> layer = cache_.find(key);
    if (!layer) {
      if (const std::string cause = obstacle(); !cause.empty()) throw std::runtime_error(cause);
      layer = make_layer(step, key, root_of(layers), cache_, runner_);
    }
    if (step.kind == BuildStep::Kind::image) layers.clear();
    layers.push_back(std::move(*layer));
  }
  return layers;
}

std::shared_ptr<Builder> Environments::builder_in(const std::vector<Layer>& layers) {
  const std::lock_guard lock(mutex_);
  std::erase_if(builders_, [](const auto& each) { return each.second.expired(); });
  std::weak_ptr<Builder>& known = builders_[id_of_all(layers)];
  std::shared_ptr<Builder> builder = known.lock();
  if (builder) return builder;
  if (!runner_.mode_name().starts_with("namespaces")) throw std::runtime_error(obstacle());
  known = builder = make_builder_(std::make_shared<const SystemRoot>(root_of(layers)));
  return builder;
}

}  // namespace grader
