#include "core/gradebook.h"

#include <array>

namespace grader {

std::string_view name_of(GradeStatus status) {
  constexpr std::array kNames{"graded", "missing", "excused", "unresolved", "judge_error"};
  return kNames.at(static_cast<std::size_t>(status));
}

std::vector<Note> all_notes(const Gradebook& book, const Student& student) {
  std::vector<Note> notes = student.notes;
  for (std::size_t i = 0; i < student.parts.size(); ++i) {
    for (Note note : student.parts[i].notes) {
      if (book.problems.size() > 1) note.text = book.problems[i].id + ": " + note.text;
      notes.push_back(std::move(note));
    }
  }
  return notes;
}

}  // namespace grader
