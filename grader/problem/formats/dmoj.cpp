// DMOJ's problems: an init.yml with its files. See docs/other-judges.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "cache/folder_cache.h"
#include "core/bundled.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml.h"
#include "problem/descriptor.h"
#include "problem/format.h"
#include "problem/formats/dmoj_programs.h"
#include "problem/formats/scored_tests.h"
#include "problem/formats/statement_files.h"

namespace grader {

namespace {

constexpr const char* kDmojCaseKeys =
    "in out points batched dependencies generator generator_args generator_in output_prefix_length";
constexpr const char* kDmojProblemKeys =
    "archive test_cases pretest_test_cases checker interactive signature_grader unbuffered binary_data "
    "symlinks hints "
    "output_limit_length wall_time_factor short_circuit time_limit memory_limit";

class DmojReader {
 public:
  DmojReader(const fs::path& folder, const FormatContext& context)
      : context_(context), yaml_(Yaml::load(folder / "init.yml")) {
    problem_ = {.id = composed(fs::canonical(folder).filename().native()),
                .folder = fs::canonical(folder),
                .testdata = fs::canonical(folder),
                .answers = Answers::for_the_checker,
                .authoring = {.is_read_only = true}};
    problem_.title = excerpt(problem_.id, 300);
  }

  Descriptor read() {
    refuse_other_keys(yaml_, std::string(kDmojCaseKeys) + " " + kDmojProblemKeys);
    read_limits();
    problem_.test_text = yaml_["binary_data"].boolean_or(false) ? Descriptor::TestText::bytes
                                                                : Descriptor::TestText::whole_lines;
    if (yaml_["archive"]) {
      const FolderCache::Entry unpacked = context_.unpack(dmoj_file(yaml_["archive"], problem_.folder));
      archive_ = *fs::directory_iterator(unpacked.files);
      problem_.also_hold(unpacked.hold);
    }
    has_python_checker_ = read_dmoj_judging(yaml_, context_.registry, problem_);
    read_hints();
    for (const Yaml& item : yaml_["pretest_test_cases"].items()) read_item(item, true);
    if (yaml_["test_cases"].is_list()) {
      for (const Yaml& item : yaml_["test_cases"].items()) read_item(item, false);
    } else {
      read_by_pattern(yaml_["test_cases"]);
    }
    add_single_tests();
    if (problem_.tests.empty()) yaml_["test_cases"].expected("at least one test");
    problem_.read_statements = [folder = problem_.folder] {
      return read_statement_files({folder}, "statement", false);
    };
    return std::move(problem_);
  }

 private:
  /// A test's own settings, then its batch's, then the problem's.
  using Inherited = std::vector<Yaml>;

  static Yaml nearest(const Inherited& settings, const char* key) {
    const auto found =
        std::ranges::find_if(settings, [&](const Yaml& each) { return static_cast<bool>(each[key]); });
    return (found == settings.end() ? settings[0] : *found)[key];
  }

  static void refuse_other_keys(const Yaml& yaml, const std::string& keys) {
    for (const auto& [key, value] : yaml.entries()) {
      if (!contains(split_words(keys), key)) value.fail("this is not supported here");
    }
  }

  void read_limits() {
    const Yaml time = yaml_["time_limit"];
    const Yaml memory = yaml_["memory_limit"];
    const Yaml output = yaml_["output_limit_length"];
    problem_.limits = {from_seconds(time ? time.number(0.01, 600) : 2),
                       memory ? kKiB * memory.integer(4096, 1 << 26) : 256 * kMiB,
                       output ? output.integer(1, 1 << 30) : 24 * kMiB, !time};
    if (!time || !memory)
      problem_.authoring.remarks.emplace_back(
          "DMOJ keeps its limits on its site, so the defaults of 2 s and 256 MiB stand in; add time_limit in "
          "seconds and memory_limit in KiB to init.yml");
    if (const Yaml factor = yaml_["wall_time_factor"]; factor && factor.number(0, 1e6) > 3)
      factor.fail("more than 3 is not supported");
  }

  void read_hints() {
    for (const Yaml& hint : yaml_["hints"].items()) {
      if (hint.choice("unicode nobigmath") == "nobigmath")
        problem_.checks.push_back({.type = "forbid", .settings = {{"names", {"BigInteger", "BigDecimal"}}}});
    }
    for (const auto& [name, target] : yaml_["symlinks"].entries()) {
      if (target.text() != "/dev/stdin" || contains(name, "/"))
        target.fail("a link to anything but /dev/stdin is not supported");
    }
  }

  /// In the folder, or else in the archive.
  fs::path data_file(const Yaml& name) const {
    if (!name) return kNoInput;
    const fs::path packed = (archive_ / name.text()).lexically_normal();
    const bool is_packed = !archive_.empty() && !fs::exists(name.path()) &&
                           sandbox::is_within(packed, archive_) && fs::is_regular_file(packed);
    return is_packed ? packed : dmoj_file(name, problem_.folder);
  }

  TestMaker read_generator(const Inherited& settings) const {
    const Yaml generator = nearest(settings, "generator");
    // It may be only a file's name.
    const auto setting = [&](const char* key) {
      return generator.is_mapping() ? generator[key] : generator.absent(key);
    };
    const Yaml arguments = nearest(settings, "generator_args");
    const fs::path input = data_file(nearest(settings, "generator_in"));
    return {read_dmoj_program(generator.is_mapping() ? generator["source"] : generator, setting("language"),
                              problem_.folder, context_.registry),
            setting("flags").texts(), (arguments ? arguments : setting("args")).texts(),
            input == kNoInput ? "" : input, true};
  }

  ScoredTest test_of(const fs::path& input, const fs::path& answer, double points, bool is_batched) {
    TestFiles test{.name = std::to_string(++tests_), .input = input, .answer = answer};
    if (has_python_checker_)
      test.checker_arguments = {format_number(points), std::to_string(tests_ - 1),
                                std::to_string(is_batched ? batches_.size() + 1 : 0)};
    for (const auto& [name, target] : yaml_["symlinks"].entries()) test.files[name] = input;
    return {std::move(test), points};
  }

  ScoredTest read_case(const Inherited& settings, double points) {
    refuse_other_keys(settings[0], kDmojCaseKeys);
    const Yaml input = nearest(settings, "in");
    ScoredTest test =
        test_of(data_file(input), data_file(nearest(settings, "out")), points, settings.size() > 2);
    if (!nearest(settings, "generator")) return test;
    if (input && (nearest(settings, "generator_args") || nearest(settings, "generator_in")))
      input.fail("the test has both a file and a generator's input");
    if (!input || test.files.answer == kNoInput) test.files.maker = read_generator(settings);
    return test;
  }

  void read_item(const Yaml& item, bool is_pretest) {
    const Yaml worth = nearest({item, yaml_}, "points");
    const double points = is_pretest ? 0 : worth ? worth.number(0, 1e6) : 1;
    if (!item["batched"]) return singles_.push_back(read_case({item, yaml_}, points));
    refuse_other_keys(item, kDmojCaseKeys);
    std::vector<ScoredTest> tests;
    for (const Yaml& each : item["batched"].items()) {
      if (each["batched"]) each.fail("a batch cannot hold a batch");
      if (each["points"] && !is_pretest && each["points"].number(0, 1e6) != points)
        each["points"].fail("other points than its batch's are not supported");
      tests.push_back(read_case({each, item, yaml_}, points));
    }
    if (tests.empty()) item["batched"].expected("at least one test");
    std::vector<std::size_t> needs;
    for (const Yaml& number : item["dependencies"].items())
      needs.push_back(batches_.at(number.integer(1, static_cast<int>(batches_.size())) - 1));
    add_batch(tests, needs);
  }

  /// For an archive whose files' names say what they are.
  void read_by_pattern(const Yaml& rules) {
    rules.allow_keys("input_format output_format case_points");
    if (archive_.empty()) rules.expected("a list of tests, or else an archive");
    // Names come before numbers.
    const auto in_order = [](const std::string& a, const std::string& b) {
      return is_digits(a) != is_digits(b) ? is_digits(b) : is_digits(a) ? natural_less(a, b) : a < b;
    };
    using Cases = std::map<std::string, std::array<fs::path, 2>, decltype(in_order)>;
    std::map<std::string, std::pair<bool, Cases>, decltype(in_order)> found;
    for (const auto& [side, key, word] : {std::tuple{0, "input_format", "in"}, {1, "output_format", "out"}}) {
      const std::string usual =
          fmt::format(R"((?=.*?\.{0}|{0}).*?(?:(?:^|\W)(?<batch>\d+)[^\d\s]+)?(?<case>\d+)[^\d\s]*$)", word);
      for (const fs::path& file : files_under(archive_)) {
        auto parts =
            match_groups(replace_all(rules[key].text_or(usual), "(?P<", "(?<"), file, {"batch", "case"});
        if (!parts) continue;
        for (auto& [name, text] : *parts)
          text.erase(0, is_digits(text) ? std::min(text.find_first_not_of('0'), text.size() - 1) : 0);
        auto& [is_batch, cases] = found[parts->at(parts->at("batch").empty() ? "case" : "batch")];
        is_batch |= !parts->at("batch").empty();
        cases.try_emplace(parts->at("case"), std::array<fs::path, 2>{kNoInput, kNoInput})
            .first->second.at(side) = archive_ / file;
      }
    }
    const std::vector<Yaml> listed = rules["case_points"].items();
    if (!listed.empty() && listed.size() < found.size())
      rules["case_points"].expected("points for each of " + count_of(found.size(), "case"));
    for (std::size_t position = 0; const auto& [id, group] : found) {
      const Yaml worth = listed.empty() ? yaml_["points"] : listed[position++];
      std::vector<ScoredTest> tests;
      for (const auto& [number, files] : group.second)
        tests.push_back(test_of(files[0], files[1], worth ? worth.number(0, 1e6) : 1, group.first));
      group.first ? add_batch(tests, {}) : singles_.push_back(tests[0]);
    }
  }

  void add_batch(const std::vector<ScoredTest>& tests, const std::vector<std::size_t>& needs) {
    add_single_tests();
    batches_.push_back(add_group(
        {.name = fmt::format("batch {}", batches_.size() + 1), .points = tests[0].points, .needs = needs},
        tests, problem_));
    gate_new_groups();
  }

  void add_single_tests() {
    add_scored_tests(std::exchange(singles_, {}), {}, problem_);
    gate_new_groups();
  }

  /// A failure in a group without points ends the judging.
  void gate_new_groups() {
    for (; gated_ < problem_.groups.size(); ++gated_) {
      for (std::size_t earlier = 0; earlier < gated_; ++earlier) {
        if (problem_.groups[earlier].points == 0) problem_.groups[gated_].needs.push_back(earlier);
      }
    }
  }

  const FormatContext& context_;
  Yaml yaml_;
  Descriptor problem_;
  fs::path archive_;
  bool has_python_checker_ = false;
  int tests_ = 0;
  std::size_t gated_ = 0;
  /// Tests outside batches that are in no group yet.
  std::vector<ScoredTest> singles_;
  /// Their groups' indexes.
  std::vector<std::size_t> batches_;
};

const Bundled<ProblemFormat> kDmojFormat(
    {.name = "dmoj",
     .sign = "an init.yml",
     .precedence = -2,
     .recognises = [](const fs::path& folder) { return is_reachable(folder / "init.yml"); },
     .read = [](const fs::path& folder,
                const FormatContext& context) { return DmojReader(folder, context).read(); }});

}  // namespace

}  // namespace grader
