#include "course/decision.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>

#include "core/error.h"
#include "core/gradebook.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/policy/policy.h"
#include "course/policy/schedule.h"
#include "io/calendar.h"
#include "io/json.h"
#include "io/text.h"

namespace grader {

namespace {

constexpr std::size_t kMaxCommentBytes = 10'000;

class DecisionReader {
 public:
  DecisionReader(const CourseAssignment& assignment, bool is_strict)
      : assignment_(assignment), is_strict_(is_strict) {
    result_.parts.resize(assignment.problems.size());
  }

  Override read(const Json& decision) {
    each_in(decision, [&](const std::string& key, const Json& value) { read_key(key, value); });
    Exceptions& exceptions = result_.exceptions;
    // It comes on top of an extension, whichever is written first.
    each_in(decision, [&](const std::string& key, const Json& value) {
      if (key != "extra_time") return;
      const std::optional<Instant> due =
          exceptions.extension ? exceptions.extension : due_time(policy(), assignment_.schedule);
      if (!due) throw InputError("the assignment has no deadline to extend");
      exceptions.extension = with_extra_time(*due, text_in(value), policy(), assignment_.schedule);
    });
    if (is_strict_ && exceptions.excused && exceptions.total)
      throw InputError("score: an excused student has no score");
    return std::move(result_);
  }

 private:
  const Policy& policy() const { return assignment_.policy; }

  void each_in(const Json& object,
               const std::function<void(const std::string&, const Json&)>& read_one) const {
    if (is_strict_ && !object.is_object() && !object.is_null()) throw InputError("expected an object");
    for (auto item = object.begin(); object.is_object() && item != object.end(); ++item) {
      try {
        if (!item->is_null()) read_one(item.key(), *item);
      } catch (const InputError& error) {
        if (is_strict_) throw InputError(excerpt(item.key()) + ": " + error.what());
      }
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

  double points_in(const Json& value, double most) const {
    if (!value.is_number() || value < 0 || (is_strict_ && value > most))
      throw InputError("expected a number from 0 to " + format_number(most));
    return value;
  }

  void read_key(const std::string& key, const Json& value) {
    Exceptions& exceptions = result_.exceptions;
    if (key == "extension") {
      exceptions.extension = extended_deadline(text_in(value), policy(), assignment_.schedule);
    } else if (key == "score") {
      // A bonus is allowed, as in a file of overrides.
      exceptions.total = points_in(value, 2 * policy().max_score());
    } else if (key == "excused" || key == "waive_late") {
      (key == "excused" ? exceptions.excused : exceptions.waive_late) = flag_in(value);
    } else if (key == "comment") {
      result_.comment = text_in(value);
    } else if (key == "rubric") {
      each_in(value, [&](const std::string& name, const Json& points) { read_rubric_mark(name, points); });
    } else if (key == "problems") {
      each_in(value, [&](const std::string& id, const Json& part) { read_part(id, part); });
    } else if (key != "extra_time") {
      throw InputError(
          "unknown key; " +
          suggest(key, split_words("extension extra_time score excused waive_late comment rubric problems")));
    }
  }

  void read_rubric_mark(const std::string& name, const Json& points) {
    const auto part = std::ranges::find(policy().rubric, name, &RubricPart::name);
    if (part == policy().rubric.end()) throw InputError("not a part of the assignment's rubric");
    result_.exceptions.rubric[part - policy().rubric.begin()] = points_in(points, part->points);
  }

  void read_part(const std::string& id, const Json& part) {
    const auto problem = std::ranges::find_if(assignment_.problems, [&](const CourseProblem& each) {
      return each.id == id || contains(each.aliases, id);
    });
    if (problem == assignment_.problems.end()) throw InputError("not a problem of the assignment");
    const std::size_t index = problem - assignment_.problems.begin();
    each_in(part, [&](const std::string& key, const Json& value) {
      if (key == "score") {
        result_.exceptions.scores[index] = points_in(value, 2 * policy().weights[index]);
      } else if (key == "comment") {
        result_.parts[index].comment = text_in(value);
      } else {
        throw InputError("unknown key; expected score or comment");
      }
    });
  }

  const CourseAssignment& assignment_;
  bool is_strict_;
  Override result_;
};

}  // namespace

void require_valid_decision(const Json& decision, const CourseAssignment& assignment) {
  DecisionReader(assignment, true).read(decision);
}

Override override_from(const Json& decision, const CourseAssignment& assignment) {
  return DecisionReader(assignment, false).read(decision);
}

Json with_current_ids(Json decision, const CourseAssignment& assignment) {
  if (!member_at(decision, "problems").is_object()) return decision;
  Json& parts = decision["problems"];
  for (const CourseProblem& problem : assignment.problems) {
    for (const std::string& alias : problem.aliases) {
      if (alias == problem.id || !parts.contains(alias)) continue;
      Json merged{{problem.id, parts[alias]}};
      if (parts.contains(problem.id)) merged.update({{problem.id, parts[problem.id]}}, true);
      parts[problem.id] = merged[problem.id];
      parts.erase(alias);
    }
  }
  return decision;
}

void add_change(Json& stored, const Json& change, const Json& from_files) {
  for (const auto& [key, value] : change.items()) {
    if (!value.is_object()) {
      stored[key] = value;
      continue;
    }
    const Json& beneath = member_at(from_files, key);
    const bool was_removed = stored.contains(key) && stored[key].is_null();
    Json& part = stored[key];
    if (!part.is_object()) part = Json::object();
    // What was removed as a whole stays removed, key by key.
    if (was_removed) {
      for (const auto& each : beneath.items()) part[each.key()] = nullptr;
    }
    add_change(part, value, beneath);
  }
}

Json decision_from(const Override& override, const CourseAssignment& assignment) {
  const Exceptions& exceptions = override.exceptions;
  Json decision = Json::object();
  if (exceptions.extension) decision["extension"] = format_utc(*exceptions.extension);
  if (exceptions.total) decision["score"] = *exceptions.total;
  if (exceptions.excused) decision["excused"] = true;
  if (exceptions.waive_late) decision["waive_late"] = true;
  if (!override.comment.empty()) decision["comment"] = override.comment;
  for (const auto& [part, points] : exceptions.rubric)
    decision["rubric"][assignment.policy.rubric[part].name] = points;
  for (std::size_t i = 0; i < override.parts.size(); ++i) {
    const std::string& id = assignment.problems[i].id;
    if (exceptions.scores.contains(i)) decision["problems"][id]["score"] = exceptions.scores.at(i);
    if (!override.parts[i].comment.empty()) decision["problems"][id]["comment"] = override.parts[i].comment;
  }
  return decision;
}

bool is_only_marking(const Json& change) {
  const auto has_only_comment = [](const Json& part) {
    return part.is_object() && part.size() == 1 && part.contains("comment");
  };
  for (const auto& [key, value] : change.items()) {
    const bool comments_on_problems =
        key == "problems" && value.is_object() && std::all_of(value.begin(), value.end(), has_only_comment);
    if (key != "rubric" && key != "comment" && !comments_on_problems) return false;
  }
  return true;
}

}  // namespace grader
