#include "course/model/decision_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "io/calendar.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr std::size_t kMaxCommentBytes = 10'000;

class DecisionReader {
 public:
  explicit DecisionReader(const Assignment& assignment)
      : assignment_(assignment), policy_(assignment.policy) {}

  Decision read(const Json& written) {
    each_in(written, [&](const std::string& key, const Json& value) { read_key(key, value); });
    // Extra time comes on top of an extension, whichever is written first.
    if (const Json& extra = member_at(written, "extra_time"); !extra.is_null())
      under("extra_time", [&] { add_extra_time(text_in(extra)); });
    for (const auto& [part, points] : adjustments_) {
      const double most = policy_.rubric[part].points;
      double& mark = result_.rubric.try_emplace(part, most).first->second;
      mark = std::clamp(std::round((mark + points) * 1e6) / 1e6, 0.0, std::max(mark, most));
    }
    if (!saved_texts_.empty()) result_.comment = trim(join(saved_texts_, "\n") + "\n" + result_.comment);
    if (result_.excused && result_.total)
      result_.faults.push_back({{"score"}, "an excused student has no score; remove the one or the other"});
    return std::move(result_);
  }

 private:
  void under(const std::string& key, const std::function<void()>& read_value) {
    path_.push_back(excerpt(key, 200));
    try {
      read_value();
    } catch (const InputError& error) {
      result_.faults.push_back({path_, error.what()});
    }
    path_.pop_back();
  }

  void each_in(const Json& object, const std::function<void(const std::string&, const Json&)>& read_one) {
    if (!object.is_object() && !object.is_null())
      result_.faults.push_back({path_, "expected keys with values"});
    for (auto item = object.begin(); object.is_object() && item != object.end(); ++item) {
      if (!item->is_null()) under(item.key(), [&] { read_one(item.key(), *item); });
    }
  }

  static std::string text_in(const Json& value) {
    if (!value.is_string() || value.get_ref<const std::string&>().size() > kMaxCommentBytes)
      throw InputError(fmt::format("expected a text of at most {} bytes", kMaxCommentBytes));
    return printable(trim(value.get<std::string>()));
  }

  static bool flag_in(const Json& value) {
    if (!value.is_boolean()) throw InputError("expected true or false");
    return value;
  }

  /// Points above the maximum are a fault and yet stand, since the maximum may have been lowered after they
  /// were given.
  double points_in(const Json& value, double most) {
    const std::string expectation = "expected a number from 0 to " + format_number(most);
    if (!value.is_number() || value < 0) throw InputError(expectation);
    if (value > most) result_.faults.push_back({path_, expectation + ", found " + format_number(value)});
    return value;
  }

  void read_key(const std::string& key, const Json& value) {
    if (key == "extension") {
      result_.extension = extended_deadline(text_in(value), policy_, assignment_.schedule);
    } else if (key == "score") {
      // A bonus is allowed. More than twice the maximum is a slip of the finger.
      result_.total = points_in(value, 2 * policy_.max_score());
    } else if (key == "excused" || key == "waive_late") {
      (key == "excused" ? result_.excused : result_.waive_late) = flag_in(value);
    } else if (key == "comment") {
      result_.comment = text_in(value);
    } else if (key == "attempts") {
      read_attempts(value);
    } else if (key == "rubric") {
      each_in(value, [&](const std::string& name, const Json& points) { read_rubric_mark(name, points); });
    } else if (key == "saved_comments") {
      each_in(value, [&](const std::string& /*id*/, const Json& comment) { read_saved_comment(comment); });
    } else if (key == "problems") {
      each_in(value, [&](const std::string& id, const Json& part) { read_part(id, part); });
    } else if (key != "extra_time") {
      throw InputError("unknown key; " +
                       suggest(key, split_words("extension extra_time score excused waive_late comment "
                                                "attempts rubric problems saved_comments")));
    }
  }

  void add_extra_time(const std::string& text) {
    const std::optional<Instant> due =
        result_.extension ? result_.extension : due_time(policy_, assignment_.schedule);
    if (!due) throw InputError("the assignment has no deadline to extend");
    result_.extension = with_extra_time(*due, text, policy_, assignment_.schedule);
  }

  void read_attempts(const Json& ids) {
    if (!ids.is_array() || ids.size() > 1000 ||
        !std::all_of(ids.begin(), ids.end(), [](const Json& id) { return id.is_number_integer(); }))
      throw InputError("expected a list of submissions' ids");
    ids.get_to(result_.attempts);
  }

  std::size_t rubric_part_called(const std::string& name) const {
    Strings names;
    for (const RubricPart& part : policy_.rubric) names.push_back(part.name);
    const std::size_t part = std::ranges::find(names, name) - names.begin();
    if (part == names.size())
      throw InputError("not a part of the assignment's rubric; " + suggest(name, names));
    return part;
  }

  void read_rubric_mark(const std::string& name, const Json& points) {
    const std::size_t part = rubric_part_called(name);
    const double mark = points_in(points, policy_.rubric[part].points);
    result_.rubric[part] = mark;
  }

  void read_saved_comment(const Json& comment) {
    std::string text = text_in(member_at(comment, "text"));
    const double points = number_at(comment, "points").value_or(0);
    if (text.empty()) throw InputError("expected a text");
    if (const std::string name = text_at(comment, "part"); !name.empty()) {
      adjustments_[rubric_part_called(name)] += points;
      text = fmt::format("{} ({}{}): {}", name, points > 0 ? "+" : "", format_number(points), text);
    } else if (points != 0) {
      throw InputError("points need a part of the rubric to count in");
    }
    saved_texts_.push_back(std::move(text));
  }

  void read_part(const std::string& id, const Json& part) {
    const std::size_t problem = assignment_.problem_called(id);
    each_in(part, [&](const std::string& key, const Json& value) {
      if (key == "score") {
        const double score = points_in(value, 2 * policy_.weights[problem]);
        result_.scores[problem] = score;
      } else if (key != "comment") {
        throw InputError("unknown key; expected score or comment");
      } else if (std::string comment = text_in(value); !comment.empty()) {
        result_.comments[problem] = std::move(comment);
      }
    });
  }

  const Assignment& assignment_;
  const Policy& policy_;
  Strings path_;
  /// What the saved comments add to each part of the rubric, and what they say.
  std::map<std::size_t, double> adjustments_;
  Strings saved_texts_;
  Decision result_;
};

}  // namespace

Decision read_decision(const Json& written, const Assignment& assignment) {
  return written.empty() ? Decision() : DecisionReader(assignment).read(written);
}

void extend_to(Json& written, Instant deadline) {
  written["extension"] = std::max(text_at(written, "extension"), format_utc(deadline));
}

void set_deadline(Json& written, Instant deadline) {
  written["extension"] = format_utc(deadline);
  written.erase("extra_time");
}

Json with_current_ids(Json written, const Assignment& assignment) {
  if (!member_at(written, "problems").is_object()) return written;
  Json& parts = written["problems"];
  for (const AssignedProblem& problem : assignment.problems) {
    for (const std::string& alias : problem.aliases) {
      if (alias == problem.id || !parts.contains(alias)) continue;
      Json merged{{problem.id, parts[alias]}};
      if (parts.contains(problem.id)) merged.update({{problem.id, parts[problem.id]}}, true);
      parts[problem.id] = merged[problem.id];
      parts.erase(alias);
    }
  }
  return written;
}

}  // namespace grader
