#pragma once

#include "core/gradebook.h"
#include "plugin/registry.h"

namespace grader {

// The bundled reporters. docs/reports.md describes their files.
void write_grades_csv(const Gradebook& book, const std::filesystem::path& folder);
void write_grades_json(const Gradebook& book, const std::filesystem::path& folder);
void write_canvas(const Gradebook& book, const std::filesystem::path& folder);
void write_moodle_worksheet(const Gradebook& book, const std::filesystem::path& folder);
void write_moodle_feedback(const Gradebook& book, const std::filesystem::path& folder);
void write_feedback(const Gradebook& book, const std::filesystem::path& folder);
void write_gradescope(const Gradebook& book, const std::filesystem::path& folder);
void write_junit(const Gradebook& book, const std::filesystem::path& folder);
void write_html(const Gradebook& book, const std::filesystem::path& folder);

void add_bundled_reporters(Registry& registry);

/// The layout of a gradebook that holds one submission and no class.
inline constexpr std::string_view kSingleSubmission = "submit";
Gradebook gradebook_of(const Grade& grade, const std::string& title, const std::string& name);

/// For each student, a distinct name that is safe as a file's on any system.
Strings file_stems(const Gradebook& book);
/// What one student gets to read. It holds nothing of hidden tests or of other students.
std::string feedback_text(const Gradebook& book, const Student& student);
/// The same in one line, for a gradebook's comment column.
std::string feedback_line(const Gradebook& book, const Student& student);
/// Empty for a blank score.
std::string score_text(std::optional<double> score);

/// Whose grade differs from the grades.json in `folder`. Empty if there is none to read.
std::vector<GradeChange> changes_since(const std::filesystem::path& folder, const Gradebook& book);

}  // namespace grader
