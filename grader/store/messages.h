// What staff and students say to each other.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/store.h"

namespace grader {

struct Announcement {
  std::int64_t id = 0;
  /// Empty if it is for the whole course.
  std::string assignment;
  std::string author;
  std::string text;
  Instant time;
};

std::int64_t add_announcement(Store& store, const std::string& course, const Announcement& announcement);
/// Newest first.
std::vector<Announcement> announcements_in(Store& store, const std::string& course);
void remove_announcement(Store& store, const std::string& course, std::int64_t id);

/// A student's request to have one part of an assignment looked at again.
struct Regrade {
  std::int64_t id = 0;
  std::string assignment;
  std::string student;
  /// The id of a problem, or the name of a part of the rubric.
  std::string part;
  std::string text;
  Instant time;
  /// Empty while it waits.
  std::string answer;
  std::string answered_by;
};

std::int64_t add_regrade(Database& database, const std::string& course, const Regrade& regrade);
/// Oldest first. With a `student`, only theirs.
std::vector<Regrade> regrades_in(Reader& store, const std::string& course,
                                 const std::optional<std::string>& student);
void store_answer(Database& database, const Regrade& regrade);

}  // namespace grader
