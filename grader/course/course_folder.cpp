#include "course/course_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/gradebook.h"
#include "core/member.h"
#include "core/strings.h"
#include "core/submission.h"
#include "course/canvas_column.h"
#include "course/decision.h"
#include "course/hand_ins.h"
#include "course/import/people_index.h"
#include "course/import/roster.h"
#include "course/import/sheet.h"
#include "course/overrides.h"
#include "course/times.h"
#include "course/timing.h"
#include "course/worksheet.h"
#include "io/calendar.h"
#include "io/json.h"
#include "io/text.h"
#include "io/yaml.h"
#include "plugin/registry.h"
#include "problem/descriptor.h"

namespace grader {

namespace {

class CourseLoader {
 public:
  CourseLoader(const fs::path& folder, const FindProblem& find, const Registry& registry)
      : yaml_(Yaml::load(folder / kCourseName)), find_(find), registry_(registry) {
    yaml_["version"].require_version(1);
    yaml_.allow_keys("version id title timezone roster encoding columns teams staff late_days assignments");
    Course& course = loaded_.course;
    course.id = id_of_course(folder);
    require_plain_id(course.id, "a course");
    course.title = excerpt(yaml_["title"].text_or(course.id), 300);
    if (const Yaml days = yaml_["late_days"]) course.late_days = days.integer(0, 366);
    loaded_.sources = {folder};
  }

  CourseFolder load() {
    read_staff();
    read_students();
    const std::string zone = read_time_zone(yaml_, "");
    for (const Yaml& item : yaml_["assignments"].items()) {
      if (!fs::is_regular_file(item.path())) item.expected("an assignment's file that exists");
      const Assignment& assignment =
          loaded_.assignments.emplace_back(load_assignment(item.path(), find_, registry_, zone));
      if (loaded_.course.find(assignment.id) != nullptr)
        item.fail("another assignment has the id '" + assignment.id + "'");
      try {
        loaded_.course.assignments.push_back(convert(assignment));
      } catch (const InputError& error) {
        item.fail(error.what());
      }
      loaded_.sources.push_back(item.path());
    }
    return std::move(loaded_);
  }

 private:
  void read_staff() {
    yaml_["staff"].allow_keys("teachers assistants");
    for (const auto& [key, role] : {std::pair{"teachers", Role::teacher}, {"assistants", Role::assistant}}) {
      for (const Yaml& item : yaml_["staff"][key].items()) {
        const std::string name = composed(item.text());
        if (std::ranges::count(loaded_.members, name, &Member::name) > 0)
          item.fail("this name is among the staff twice");
        loaded_.members.push_back({.name = name, .role = role});
      }
    }
    if (std::ranges::count(loaded_.members, Role::teacher, &Member::role) == 0)
      yaml_["staff"].expected("at least one teacher, as in {teachers: [NAME]}");
  }

  void read_students() {
    options_.encoding = yaml_["encoding"].text_or("");
    if (!options_.encoding.empty()) require_known_encoding(options_.encoding);
    yaml_["columns"].allow_keys(kColumnRoles);
    for (const auto& [role, heading] : yaml_["columns"].entries()) options_.columns[role] = heading.text();
    if (!yaml_["roster"]) return;
    roster_ = read_roster_sheet(loaded_.sources.emplace_back(yaml_["roster"].path()), options_);
    std::set<std::string> names;
    for (const Member& member : loaded_.members) names.insert(member.name);
    for (const RosterEntry& person : people_in(*roster_)) {
      const std::string name = composed(person.ids[0]);
      if (person.is_doubtful)
        loaded_.warnings.push_back(fmt::format("the roster's row '{}' is not taken for a student", name));
      if (person.is_doubtful || !names.insert(name).second) continue;
      people_.add(students_.size(), person.ids, person.name);
      students_.push_back({.student = {.id = name,
                                       .name = person.name,
                                       .system_ids = person.system_ids,
                                       .team = person.works_in_team ? person.team : ""},
                           .ids = person.ids});
      loaded_.members.push_back({name, person.name, Role::student, person.system_ids});
    }
  }

  /// Someone who is not on the roster may still join through a course system, under that very name.
  std::string user_named(const Strings& ids, const std::string& name, const std::string& where) {
    if (const std::optional<std::size_t> student = people_.find(ids, name))
      return students_[*student].student.id;
    if (roster_)
      loaded_.warnings.push_back(fmt::format("{}: '{}' is not on the roster", where, excerpt(ids.at(0))));
    return composed(ids.at(0));
  }

  CourseAssignment convert(const Assignment& assignment) {
    require_plain_id(assignment.id, "an assignment");
    CourseAssignment result{.id = assignment.id,
                            .title = assignment.title,
                            .policy = assignment.policy,
                            .schedule = assignment.schedule};
    for (const AssignedProblem& problem : assignment.problems) {
      const Descriptor& descriptor = problem.descriptor;
      require_plain_id(descriptor.id, "a problem");
      result.problems.push_back({descriptor.id,
                                 descriptor.title,
                                 {problem.names.begin() + 1, problem.names.end()},
                                 problem.languages});
      for (const SourceFile& file : problem.starter)
        result.problems.back().starter.push_back({printable(file.name), printable(file.text)});
      loaded_.sources.push_back(descriptor.archive.empty() ? descriptor.folder : descriptor.archive);
      if (descriptor.archive.empty()) loaded_.sources.push_back(descriptor.testdata);
    }
    std::vector<HandIn> students = students_;
    add_worksheet(assignment, students, result);
    add_teams(assignment, students, result);
    add_decisions(assignment, students, result);
    return result;
  }

  /// Also gives `students` the teams and extensions that Moodle has for them.
  void add_worksheet(const Assignment& assignment, std::vector<HandIn>& students, CourseAssignment& result) {
    Gradebook book{.canvas_column = assignment.canvas_column, .max_score = assignment.policy.max_score()};
    match_canvas_column(roster_, book);
    result.canvas_column = book.canvas_column;
    result.canvas_maximum = book.canvas_maximum;
    if (assignment.inputs.worksheet.empty()) return;
    const Sheet sheet = read_worksheet(loaded_.sources.emplace_back(assignment.inputs.worksheet), options_);
    place_in_worksheet(sheet, people_, students, book);
    result.worksheet = book.worksheet;
    for (HandIn& each : students) {
      if (each.student.worksheet_row == 0) continue;
      result.worksheet_rows[each.student.id] = each.student.worksheet_row;
      const Sheet::Row& row = sheet.rows()[each.student.worksheet_row - 1];
      each.extension = later_deadline_in(sheet, row, assignment.policy);
      if (const RosterEntry person = person_in(sheet, row); !person.team.empty())
        each.student.team = person.team;
    }
  }

  void add_teams(const Assignment& assignment, const std::vector<HandIn>& students,
                 CourseAssignment& result) {
    std::map<std::string, std::string> first_spellings;
    const auto join_team = [&](const std::string& user, const std::string& team) {
      if (!team.empty()) result.teams[user] = first_spellings.try_emplace(team_key(team), team).first->second;
    };
    const fs::path file =
        assignment.inputs.teams.empty() && yaml_["teams"] ? yaml_["teams"].path() : assignment.inputs.teams;
    if (file.empty()) {
      for (const HandIn& each : students) join_team(each.student.id, each.student.team);
      return;
    }
    for (const RosterEntry& person : read_teams(loaded_.sources.emplace_back(file), options_))
      join_team(user_named(person.ids, person.name, file.filename()), person.team);
  }

  void add_decisions(const Assignment& assignment, std::vector<HandIn>& students, CourseAssignment& result) {
    if (!assignment.inputs.overrides.empty()) loaded_.sources.push_back(assignment.inputs.overrides);
    const std::vector<Override> overrides = read_overrides(assignment, registry_, people_, students);
    std::map<std::string, Instant> extensions;
    for (std::size_t i = 0; i < students.size(); ++i) {
      const Student& student = students[i].student;
      if (std::ranges::any_of(overrides[i].parts, [](const PartOverride& part) {
            return !part.files.empty() || !part.language.empty();
          }))
        throw InputError(fmt::format(
            "the overrides give {} a 'file' or a 'language', which only `batch` can use", student.id));
      if (const Json decision = decision_from(overrides[i], result); !decision.empty())
        result.decisions[student.id] = decision;
      if (const std::optional<Instant> deadline = students[i].extension) extensions[student.id] = *deadline;
    }
    for (const auto& [id, deadline] : assignment.extensions) {
      Instant& own = extensions[user_named({id}, "", "the extensions of " + assignment.id)];
      own = std::max(own, deadline);
    }
    for (const auto& [user, deadline] : extensions)
      result.decisions[user]["extension"] = format_utc(deadline);
    for (const auto& [id, extra] : assignment.extra_time)
      result.decisions[user_named({id}, "", "the extra time of " + assignment.id)]["extra_time"] = extra;
  }

  Yaml yaml_;
  const FindProblem& find_;
  const Registry& registry_;
  SheetOptions options_;
  std::optional<Sheet> roster_;
  std::vector<HandIn> students_;
  PeopleIndex people_;
  CourseFolder loaded_;
};

}  // namespace

std::string id_of_course(const fs::path& folder) {
  std::string name = composed(printable(fs::weakly_canonical(folder).filename().native()));
  try {
    return composed(Yaml::load(folder / kCourseName)["id"].text_or(name));
  } catch (const InputError&) {
    return name;
  }
}

CourseFolder load_course(const fs::path& folder, const FindProblem& find, const Registry& registry) {
  const fs::path path = fs::absolute(folder);
  return CourseLoader(path.filename() == kCourseName ? path.parent_path() : path, find, registry).load();
}

}  // namespace grader
