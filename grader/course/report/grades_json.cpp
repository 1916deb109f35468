#include <map>

#include "course/report/reporters.h"
#include "course/report/stream.h"
#include "course/report/student_json.h"
#include "io/text.h"

namespace grader {
namespace {

constexpr int kVersion = 1;

/// What a teacher would say that the grade is.
std::string grade_in_words(const Json& score, std::string_view status) {
  if (!score.is_null()) return format_number(score.get<double>());
  return status == name_of(Standing::excused) ? "excused" : "blank";
}

Json notes_json(const std::vector<Note>& notes) {
  Json list = Json::array();
  for (const Note& note : notes) {
    list.push_back(
        {{"blocking", note.level == Note::Level::blocking}, {"text", note.text}, {"advice", note.advice}});
  }
  return list;
}

}  // namespace

Json student_json(const Gradebook& book, const Student& student) {
  const auto flag = [](std::optional<bool> value) { return value ? Json(*value) : Json(); };
  Json json{{"id", student.id},
            {"name", student.name},
            {"late", flag(student.late)},
            {"score", json_number(student.score)},
            {"max_score", json_number(book.max_score)},
            {"status", name_of(student.standing)},
            {"overridden", student.overridden},
            {"comment", student.comment},
            {"notes", notes_json(all_notes(book, student))}};
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    const Part& part = student.parts[i];
    Strings files;
    for (const StoredFile& file : part.files) files.push_back(file.name);
    json["problems"].push_back({{"problem", book.problems[i].id},
                                {"score", json_number(part.score)},
                                {"max_score", json_number(book.problems[i].weight)},
                                {"files", files},
                                {"late", flag(part.late)},
                                {"submitted", part.submitted.empty() ? Json() : Json(part.submitted)},
                                {"late_penalty", json_number(part.penalty)},
                                {"overridden", part.overridden},
                                {"comment", part.comment}});
  }
  return json;
}

Json class_json(const Gradebook& book) {
  Json json{{"version", kVersion},
            {"title", book.title},
            {"layout", book.layout},
            {"max_score", json_number(book.max_score)},
            {"notes", notes_json(book.notes)},
            {"changes", Json::array()},
            {"unmatched", Json::array()},
            {"litter", book.litter}};
  for (const GradeChange& change : book.changes) {
    json["changes"].push_back(
        {{"id", change.id}, {"name", change.name}, {"before", change.before}, {"after", change.after}});
  }
  for (const Unmatched& file : book.unmatched)
    json["unmatched"].push_back({{"path", file.path}, {"reason", file.reason}});
  json["mistakes"] = Json::array();
  for (const CommonMistake& mistake : book.mistakes) {
    Strings ids;
    for (const std::size_t student : mistake.students) ids.push_back(book.students[student].id);
    json["mistakes"].push_back(
        {{"problem", book.problems[mistake.problem].id}, {"students", ids}, {"example", mistake.example}});
  }
  json["similar"] = Json::array();
  for (const SimilarPair& pair : book.similar) {
    json["similar"].push_back({{"problem", book.problems[pair.problem].id},
                               {"first", book.students[pair.first.student].id},
                               {"second", book.students[pair.second.student].id},
                               {"overlap", json_number(pair.overlap)}});
  }
  return json;
}

void write_grades_json(const Gradebook& book, const std::filesystem::path& folder) {
  std::ofstream out = open_report(folder / "grades.json");
  out << "{\n";
  for (const Json rest = class_json(book); const auto& [key, value] : rest.items()) {
    out << '"' << key << "\": " << trim(json_text(value, true)) << ",\n";
  }
  out << "\"students\": [";
  for (const Student& student : book.students) {
    Json json = student_json(book, student);
    json["results"] = Json::array();
    for (const Part& part : student.parts) {
      if (part.grade) json["results"].push_back(*part.grade);
    }
    out << (&student == book.students.data() ? "\n" : ",\n") << trim(json_text(json, true));
  }
  out << "\n]}\n";
  out.close();
}

std::vector<GradeChange> changes_since(const std::filesystem::path& folder, const Gradebook& book) {
  std::map<std::string, GradeChange> earlier;
  try {
    // Each student is taken and dropped as it is read, so that the file need not fit in memory.
    std::string section;
    const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
      if (depth == 1 && event == Json::parse_event_t::key) section = value;
      if (depth != 2 || event != Json::parse_event_t::object_end) return true;
      if (section != "students") return false;
      const std::string id = value.at("id");
      earlier[id] = {printable(id), printable(value.at("name").get<std::string>()),
                     grade_in_words(value.at("score"), value.at("status").get<std::string>()), "absent"};
      return false;
    };
    if (!Json::parse(std::ifstream(folder / "grades.json"), take).contains("students")) return {};
  } catch (const Json::exception&) {
    return {};
  }

  std::vector<GradeChange> changes;
  for (const Student& student : book.students) {
    const auto before = earlier.extract(student.id);
    GradeChange change{student.id, student.name, before ? before.mapped().before : "absent",
                       grade_in_words(json_number(student.score), name_of(student.standing))};
    if (change.before != change.after) changes.push_back(std::move(change));
  }
  for (auto& [id, gone] : earlier) changes.push_back(std::move(gone));
  return changes;
}

}  // namespace grader
