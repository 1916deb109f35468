#include "problem/environment_recipe.h"

#include "core/units.h"
#include "io/text.h"

namespace grader {

namespace {

fs::path file_inside(const Yaml& yaml, const std::string& name, const fs::path& folder) {
  fs::path file = fs::weakly_canonical(folder / name);
  if (!sandbox::is_within(file, fs::weakly_canonical(folder)) || !fs::is_regular_file(file))
    yaml.expected("a file that exists, inside this folder");
  return file;
}

void read_image(const Yaml& yaml, const fs::path& folder, EnvironmentRecipe& recipe) {
  const Strings parts = split(yaml.text(), ':');
  if (yaml.text().starts_with("docker://")) {
    recipe.image = yaml.text();
  } else if (parts.size() >= 2 && (parts[0] == "oci-archive" || parts[0] == "docker-archive")) {
    recipe.image_file = file_inside(yaml, parts[1], folder);
    recipe.image = parts[0] + ":image.tar" + yaml.text().substr(parts[0].size() + 1 + parts[1].size());
  } else {
    yaml.expected("docker://NAME, oci-archive:FILE or docker-archive:FILE");
  }
}

/// The script sees only the files and folders beside it that it names. So editing a test builds nothing
/// again.
SetupScript read_setup_script(const Yaml& yaml, const fs::path& folder) {
  const fs::path file = file_inside(yaml, yaml.text(), folder);
  const Strings words = split_words(replace_matches(R"([\"'=;&|()<>/*])", read_text(file, kMiB), " "));
  SetupScript script{file.filename(), {{file.filename(), file}}};
  for (const fs::path& entry : entries_of(file.parent_path())) {
    if (!contains(words, entry.filename().native())) continue;
    for (const fs::path& each : fs::is_directory(entry) ? files_under(entry) : std::vector<fs::path>(1)) {
      const fs::path path = each.empty() ? entry : entry / each;
      script.files[path.lexically_relative(file.parent_path())] = file_inside(yaml, path, folder);
    }
  }
  return script;
}

}  // namespace

std::optional<EnvironmentRecipe> read_environment(const Yaml& yaml, const fs::path& folder) {
  if (!yaml) return std::nullopt;
  yaml.allow_keys("packages setup image");
  EnvironmentRecipe recipe;
  for (const Yaml& item : yaml["packages"].items()) {
    for (const std::string& name : split_words(item.text())) {
      if (!match_groups("[a-z0-9][a-z0-9+.:=~-]*$", name, {}))
        item.expected("the name of a package, such as python3-numpy");
      recipe.packages.push_back(name);
    }
  }
  if (yaml["image"]) read_image(yaml["image"], folder, recipe);
  if (yaml["setup"]) recipe.scripts.push_back(read_setup_script(yaml["setup"], folder));
  return recipe;
}

}  // namespace grader
