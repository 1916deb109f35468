#include "environment/build_steps.h"

#include <algorithm>
#include <set>
#include <string_view>

#include "core/units.h"
#include "io/hash.h"
#include "io/text.h"

namespace grader {

extern const std::string_view fetch_base_sh;
extern const std::string_view install_base_sh;
extern const std::string_view name_failing_line_sh;
extern const std::string_view set_up_sh;
extern const std::string_view unpack_image_sh;

namespace {

constexpr const char* kWantsAptLists = "WANTS_APT_LISTS=yes";

BuildStep base_step() {
  return {.title = "making a small system from this machine's apt sources",
          .command = {"sh", "install_base.sh"},
          // The others count for the key: another release, or another way to build, makes another system.
          .texts = {{"install_base.sh", std::string(install_base_sh)},
                    {"fetch_base.sh", std::string(fetch_base_sh)},
                    {"set_up.sh", std::string(set_up_sh)},
                    {"os-release", read_or_empty("/etc/os-release")}},
          .kind = BuildStep::Kind::base};
}

void add_packages(const Strings& names, std::vector<BuildStep>& steps) {
  const std::set<std::string> distinct(names.begin(), names.end());
  const Strings sorted(distinct.begin(), distinct.end());
  if (sorted.empty()) return;
  steps.push_back({.title = "installing " + excerpt(join(sorted, ", "), 200),
                   .command = concatenated({"apt-get", "-qy", "--no-install-recommends", "install"}, sorted),
                   .variables = {kWantsAptLists}});
}

BuildStep image_step(const EnvironmentRecipe& recipe) {
  BuildStep step{.title = "unpacking " +
                          (recipe.image_file.empty() ? recipe.image : recipe.image_file.filename().string()),
                 .command = {"sh", "unpack_image.sh", recipe.image},
                 .texts = {{"unpack_image.sh", std::string(unpack_image_sh)}},
                 .kind = BuildStep::Kind::image};
  if (!recipe.image_file.empty()) step.files["image.tar"] = recipe.image_file;
  return step;
}

BuildStep script_step(const SetupScript& script) {
  const std::string folder = script.folder.empty() ? "/box/set-up" : script.folder;
  // A script that was saved on Windows would not start.
  const std::string text = script.texts.contains(script.name) ? script.texts.at(script.name)
                                                              : read_text(script.files.at(script.name), kMiB);
  const std::string first_line = text.substr(0, text.find('\n'));
  const bool is_for_a_shell = !first_line.starts_with("#!") || contains(first_line, "sh");
  BuildStep step{
      .title = "running " + script.name,
      .command = {"sh", "-c",
                  R"(mkdir -p "$1" && cp -R files/. "$1" && cd "$1" && export SET_UP_SCRIPT="$1/$2" && )" +
                      script.prelude + " &&" +
                      std::string(is_for_a_shell ? R"( BASH_ENV=/box/program/step/name_failing_line.sh )"
                                                   R"(exec $(command -v bash || echo sh -e) "$1/$2")"
                                                 : R"( exec "$1/$2")"),
                  "sh", folder, script.name},
      .texts = {{"name_failing_line.sh", std::string(name_failing_line_sh)}}};
  for (const auto& [name, path] : script.files) step.files["files/" + name] = path;
  for (const auto& [name, own] : script.texts) step.texts["files/" + name] = own;
  step.texts["files/" + script.name] = text;
  if (script.goes_on) step.variables.emplace_back("GOES_ON=yes");
  // Getting the lists takes seconds, so a script that cannot want them goes without.
  const auto may_use_apt = [](const auto& file) { return extension_of(file.first) == ".sh"; };
  if (contains(text, "apt") || std::ranges::count_if(step.files, may_use_apt) > 1)
    step.variables.emplace_back(kWantsAptLists);
  return step;
}

}  // namespace

std::string BuildStep::key_after(const std::string& previous) const {
  Strings parts{previous, hash_of_parts(command), hash_of_parts(variables)};
  for (const auto& [name, text] : texts) parts.insert(parts.end(), {name, text});
  for (const auto& [name, path] : files) {
    parts.push_back(name);
    const sandbox::Fd file = sandbox::open_path(path, O_RDONLY);
    for (std::string part; !(part = read_up_to(file.get(), 4 * kMiB, path)).empty();)
      parts.push_back(hash_of(part));
  }
  return hash_of_parts(parts);
}

std::vector<BuildStep> steps_for(const EnvironmentRecipe& recipe, Strings tools) {
  std::vector<BuildStep> steps{base_step()};
  std::erase(tools, "");
  // The tools that unpack an image read a stranger's file, so they are confined in a system of their own.
  add_packages(recipe.image.empty() ? tools : Strings{"skopeo", "umoci"}, steps);
  if (!recipe.image.empty()) steps.push_back(image_step(recipe));
  add_packages(recipe.packages, steps);
  for (const SetupScript& script : recipe.scripts) steps.push_back(script_step(script));
  return steps;
}

}  // namespace grader
