#include "problem/formats/icpc_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/error.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr std::size_t kMaxDepth = 16;
constexpr std::size_t kMaxEntries = 100'000;
constexpr const char* kTestGroupKeys =
    "args input_validator_args input_validator_flags output_validator_args output_validator_flags "
    "full_feedback "
    "max_score score_aggregation require_pass scoring on_reject accept_score reject_score range grading "
    "grader_flags "
    "static_validation_score static_validator_args input_visualizer_args output_visualizer_args "
    "visualizer_args "
    "answer_validator_args hint description";

/// A list is taken as it is, and a text is split at blanks.
Strings arguments_in(const Yaml& yaml) {
  return yaml.is_list() ? yaml.texts() : split_words(yaml.text_or(""));
}

class TreeReader {
 public:
  explicit TreeReader(const Package& package) : package_(package) {}

  DataNode read_folder(const fs::path& folder, std::vector<Yaml> settings) {
    const bool is_root = settings.empty();
    const fs::path file =
        folder / (fs::exists(folder / "test_group.yaml") ? "test_group.yaml" : "testdata.yaml");
    settings.insert(settings.begin(), load(file));
    DataNode node{is_root ? "data" : name_of(folder), settings, std::nullopt, {}, fs::exists(file)};
    for (const fs::path& entry :
         is_root ? std::vector{folder / "sample", folder / "secret"} : entries_of(folder)) {
      if (settings.size() > kMaxDepth || ++entries_ > kMaxEntries) {
        throw InputError(fmt::format("{}: more than {} levels of folders or {} files",
                                     package_.data().string(), kMaxDepth, kMaxEntries));
      }
      if (!fs::is_directory(entry)) {
        if (entry.extension() == ".in") node.members.push_back(read_test(entry, settings));
        if (entry.extension() == ".ans" && !fs::exists(fs::path(entry).replace_extension(".in")))
          stray_files_.push_back(entry);
      } else if (entry.extension() != ".files") {
        if (node.members.emplace_back(read_folder(entry, settings)).members.empty()) node.members.pop_back();
      }
    }
    std::ranges::stable_sort(node.members, {}, &DataNode::name);
    if (is_root) node.stray_files = stray_files_;
    return node;
  }

 private:
  std::string name_of(const fs::path& path) const {
    return excerpt(composed(path.lexically_relative(package_.data()).native()), 1000);
  }

  Yaml load(const fs::path& file) const {
    Yaml yaml = Yaml::load_if_present(
        file, [&](std::string text) { return with_constants(std::move(text), package_); });
    yaml.allow_keys(kTestGroupKeys);
    for (const char* key : {"static_validation_score", "static_validator_args"}) {
      if (yaml[key]) yaml[key].fail("static validation is not supported");
    }
    return yaml;
  }

  DataNode read_test(const fs::path& input, std::vector<Yaml> settings) const {
    const auto beside = [&](const char* extension) { return fs::path(input).replace_extension(extension); };
    settings.insert(settings.begin(), load(beside(".yaml")));
    DataNode node{name_of(beside("")), std::move(settings)};
    TestFiles test{
        .name = node.name,
        .input = input,
        .answer = beside(".ans"),
        .arguments = arguments_in(node.inherited("args")),
        .checker_arguments = arguments_in(node.inherited("output_validator_args output_validator_flags"))};
    if (const fs::path folder = beside(".files"); fs::is_directory(folder)) {
      for (const fs::path& name : files_under(folder)) test.files[name] = folder / name;
    }
    for (const auto& [extension, shown] : {std::pair{".in.statement", &test.shown_input},
                                           {".out", &test.shown_answer},
                                           {".ans.statement", &test.shown_answer},
                                           {".interaction", &test.interaction}}) {
      if (node.name.starts_with("sample/") && fs::exists(beside(extension))) *shown = beside(extension);
    }
    const Yaml flags = node.inherited("input_validator_args input_validator_flags");
    if (!flags.is_mapping()) {
      test.validator_arguments[""] = arguments_in(flags);
    } else if (flags["name"] && flags["flags"]) {
      test.validator_arguments[flags["name"].text()] = arguments_in(flags["flags"]);
    } else {
      for (const auto& [name, each] : flags.entries())
        test.validator_arguments[fs::path(name).stem()] = arguments_in(each);
    }
    node.test = std::move(test);
    return node;
  }

  const Package& package_;
  std::size_t entries_ = 0;
  std::vector<fs::path> stray_files_;
};

}  // namespace

Yaml DataNode::inherited(std::string_view keys) const {
  const Strings names = split_words(keys);
  for (const Yaml& yaml : settings) {
    for (const std::string& key : names) {
      if (yaml[key]) return yaml[key];
    }
  }
  return settings[0][names[0]];
}

std::vector<ToolTests> read_validator_tests(const Package& package) {
  std::vector<ToolTests> sets;
  for (const std::string folder : {"invalid_input", "invalid_output", "valid_output"}) {
    if (!fs::is_directory(package.data() / folder)) continue;
    ToolTests& tests =
        sets.emplace_back(ToolTests{"data/" + folder, folder == "invalid_input", folder == "valid_output"});
    for (std::deque open{
             TreeReader(package).read_folder(package.data() / folder, read_data_tree(package).settings)};
         !open.empty(); open.pop_front()) {
      if (open.front().test) tests.cases.push_back(*open.front().test);
      for (const DataNode& member : open.front().members) open.push_back(member);
    }
  }
  return sets;
}

DataNode read_data_tree(const Package& package) {
  DataNode root = TreeReader(package).read_folder(package.data(), {});
  if (root.members.empty())
    throw InputError(package.data().string() +
                     ": the package has no tests; there is no NAME.in under sample/ or secret/");
  return root;
}

}  // namespace grader
