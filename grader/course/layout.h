#pragma once

#include "course/assignment.h"
#include "course/hand_ins.h"

namespace grader {

/// The name of the importer that fits the download's file names.
std::string detect_layout(const Download& download, const Registry& registry);

/// With the importer or pattern that the assignment names, or else the one detected. Sets `book.layout`.
Claims import_download(const Download& download, const Assignment& assignment, const Registry& registry,
                       Gradebook& book);

/// A layout that was detected can fit the names and still be the wrong one. Throws InputError, or adds a
/// note.
void doubt_the_layout(const Assignment& assignment, const std::vector<HandIn>& hand_ins, Gradebook& book);

}  // namespace grader
