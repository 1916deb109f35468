// Turns a package's data/ into groups, by one of three sets of rules: pass-fail, legacy and 2025-09 scoring.

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/problem.h"
#include "core/strings.h"
#include "core/units.h"
#include "io/text.h"
#include "io/yaml.h"
#include "problem/descriptor.h"
#include "problem/formats/icpc.h"
#include "problem/formats/icpc_tree.h"

namespace grader {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

bool has_legacy_scoring(const DataNode& node) {
  const auto is_set = [&](const std::string& key) { return static_cast<bool>(node.settings[0][key]); };
  return std::ranges::any_of(split_words("on_reject accept_score reject_score range grading grader_flags"),
                             is_set) ||
         std::ranges::any_of(node.members, has_legacy_scoring);
}

double top_of_range(const Yaml& range) {
  const Strings ends = split_words(range.text_or("-inf +inf"));
  if (ends.size() == 2 && ends[1].ends_with("inf")) return kUnbounded;
  const std::optional<double> top =
      ends.size() == 2 ? parse_number(ends[1].substr(ends[1].starts_with('+') ? 1 : 0)) : std::nullopt;
  if (!top) range.expected("two numbers, such as 0 100");
  return *top;
}

void apply_grader_flags(const Yaml& yaml, Group& group) {
  const std::map<std::string, Scoring> scorings{{"sum", Scoring::per_test},
                                                {"avg", Scoring::average},
                                                {"min", Scoring::all_or_nothing},
                                                {"max", Scoring::highest}};
  const Strings flags = split_words(yaml.text_or(""));
  bool always = false;
  for (const std::string& flag : flags) {
    if (scorings.contains(flag)) {
      group.scoring = scorings.at(flag);
    } else if (contains(Strings{"always_accept", "first_error", "worst_error", "no_errors"}, flag)) {
      always = flag == "always_accept";
    } else if (flag != "accept_if_any_accepted" && flag != "ignore_sample") {
      yaml.fail("the flag '" + excerpt(flag) + "' is not supported");
    }
  }
  if (contains(flags, "accept_if_any_accepted")) group.passes = Group::Passes::if_any_does;
  if (always) group.passes = Group::Passes::always;
}

double best_score(Scoring scoring, const std::vector<double>& members) {
  if (scoring == Scoring::all_or_nothing) return std::ranges::min(members);
  if (scoring == Scoring::highest) return std::ranges::max(members);
  const double sum = std::accumulate(members.begin(), members.end(), 0.0);
  return scoring == Scoring::average ? sum / static_cast<double>(members.size()) : sum;
}

/// A 2025-09 key, or where the drafts had it.
Yaml score_setting(const DataNode& node, const char* key, const char* draft_key) {
  const Yaml& own = node.settings[0];
  return own[key] || !own["scoring"] ? own[key] : own["scoring"][draft_key];
}

class GroupMaker {
 public:
  GroupMaker(Descriptor& problem, bool own_scores) : problem_(problem), own_scores_(own_scores) {}

  void add_pass_fail(const DataNode& root) {
    for (const DataNode& part : root.members) {
      Group group{.name = part.name,
                  .points = &part == &root.members.back() ? 100.0 : 0.0,
                  .partial_scores = PartialScores::forbidden};
      if (!problem_.groups.empty()) group.needs = {0};
      add_tests(part, add(group));
    }
  }

  void add_legacy(const DataNode& root) {
    const bool ignores_sample = contains(root.inherited("grader_flags").text_or(""), "ignore_sample");
    if (!ignores_sample || root.members.size() == 1) {
      add_legacy_folder(root, std::nullopt);
      return;
    }
    add_tests(root.members[0], add({.name = "sample", .partial_scores = PartialScores::unbounded}));
    const std::size_t secret = add_legacy_folder(root.members[1], std::nullopt);
    group_at(secret).points = std::min(group_at(secret).points, top_of_range(root.inherited("range")));
    if (stops_at_failure(root)) group_at(secret).needs = {0};
  }

  void add_current(const DataNode& root) {
    for (const DataNode& part : root.members) {
      if (part.name == "secret") {
        add_current_folder(part, std::nullopt);
      } else {
        add_tests(part, add({.name = part.name, .partial_scores = PartialScores::unbounded}));
      }
    }
  }

 private:
  Group& group_at(std::size_t index) { return problem_.groups[index]; }

  std::size_t add(Group group) {
    problem_.groups.push_back(std::move(group));
    return problem_.groups.size() - 1;
  }

  void add_tests(const DataNode& node, std::size_t group) {
    for (const DataNode& member : node.members) add_tests(member, group);
    if (!node.test) return;
    problem_.tests.emplace_back(*node.test).group = group;
    if (node.inherited("full_feedback").boolean_or(node.name.starts_with("sample/")))
      problem_.visible.push_back(node.name);
  }

  static bool stops_at_failure(const DataNode& folder) {
    const Yaml on_reject = folder.inherited("on_reject");
    return !on_reject || on_reject.choice("break continue") == "break";
  }

  std::size_t add_legacy_folder(const DataNode& folder, std::optional<std::size_t> parent) {
    const auto number = [&](const char* key, double fallback) {
      return folder.inherited(key) ? folder.inherited(key).number(-1e18, 1e18) : fallback;
    };
    const Yaml grading = folder.inherited("grading");
    const bool is_custom = grading && grading.choice("default custom") == "custom";
    Group group{.name = folder.name,
                .scoring = Scoring::per_test,
                .parent = parent,
                .test_points = number("accept_score", 1),
                .failed_test_points = number("reject_score", 0),
                .partial_scores = PartialScores::unbounded,
                .stops_at_failure = stops_at_failure(folder)};
    if (is_custom) {
      group.aggregator_arguments = split_words(folder.inherited("grader_flags").text_or(""));
      group.passes = Group::Passes::if_any_does;  // it may forgive any failure, so no test is pointless
    } else {
      apply_grader_flags(folder.inherited("grader_flags"), group);
    }
    const double top = top_of_range(folder.inherited("range"));
    // A validator's score replaces the worth, which then only serves as the unit of a test's share.
    if (own_scores_ && top != 0 && group.test_points == 0) group.test_points = 1;
    const std::size_t index = add(group);
    double of_a_test = *group.test_points;
    if (own_scores_) of_a_test = kUnbounded;
    std::vector<double> best;
    for (const DataNode& member : folder.members) {
      if (member.test) add_tests(member, index);

      best.push_back(member.test ? of_a_test : group_at(add_legacy_folder(member, index)).points);
    }
    group_at(index).points = is_custom ? top : std::min(top, best_score(group.scoring, best));
    return index;
  }

  void add_current_folder(const DataNode& folder, std::optional<std::size_t> parent) {
    const Yaml max_score = score_setting(folder, "max_score", "score");
    const Yaml aggregation = score_setting(folder, "score_aggregation", "aggregation");
    const std::string rule =
        aggregation ? aggregation.choice("pass-fail sum min") : (parent ? "pass-fail" : "sum");
    Group group{.name = folder.name,
                .points = 100,
                .scoring = rule == "sum" ? Scoring::per_test : Scoring::all_or_nothing,
                .parent = parent};
    if (rule == "pass-fail") group.partial_scores = PartialScores::forbidden;
    if (max_score.text_or(parent ? "unbounded" : "") == "unbounded") {
      if (rule == "pass-fail") max_score.expected("the points of this pass-fail group");
      group.points = kUnbounded;
      group.test_points = 1;
      group.partial_scores = PartialScores::required;
    } else if (max_score) {
      group.points = max_score.number(0, 1e18);
    }
    for (const Yaml& name : score_setting(folder, "require_pass", "require_pass").items()) {
      const auto needed = std::ranges::find(problem_.groups, name.text(), &Group::name);
      if (needed != problem_.groups.end() && name.text() != "secret") {
        group.needs.push_back(needed - problem_.groups.begin());
      } else if (name.text() != "sample") {
        name.expected("sample or an earlier group, such as secret/group1");
      }
    }
    const std::size_t index = add(group);
    const bool has_groups =
        !parent && rule != "pass-fail" && std::ranges::any_of(folder.members, &DataNode::has_settings_file);
    for (const DataNode& member : folder.members) {
      if (!has_groups) {
        add_tests(member, index);
      } else if (member.has_settings_file) {
        add_current_folder(member, index);
      } else {
        throw InputError(problem_.testdata.string() + "/" + member.name +
                         ": this lies beside test groups, and is in none");
      }
    }
    double parts = 0;
    for (std::size_t i = index + 1; i < problem_.groups.size() && rule == "sum"; ++i)
      parts += group_at(i).points;
    if (parts > group.points + 1e-9)
      max_score.fail("the groups are worth more than secret's maximum of " + format_number(group.points));
  }

  Descriptor& problem_;
  bool own_scores_;
};

}  // namespace

void read_package_data(const Package& package, bool own_scores, Descriptor& problem) {
  DataNode root = read_data_tree(package);
  // The samples' answers are given, and nobody hands them in.
  if (package.takes_answers && root.members.size() > 1) root.members.erase(root.members.begin());
  if (package.minimises && package.scoring) {
    const Yaml range = root.inherited("range");
    const double top = top_of_range(range);
    problem.cost_range = {parse_number(split_words(range.text_or("0"))[0]).value_or(0),
                          std::isinf(top) ? std::nullopt : std::optional(top)};
  }
  problem.authoring.stray_files = root.stray_files;
  GroupMaker maker(problem, own_scores);
  if (!package.scoring) {
    maker.add_pass_fail(root);
  } else if (package.legacy || has_legacy_scoring(root)) {
    maker.add_legacy(root);
  } else {
    maker.add_current(root);
  }
}

}  // namespace grader
