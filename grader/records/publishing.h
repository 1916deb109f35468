// Publishing makes a bundle the version of its course that a daemon serves.
#pragma once

#include <string>

#include "records/course_bundle.h"
#include "store/store.h"

namespace grader {

/// All of it takes effect at once, and the grades that it changes go into the change log. `folder` is empty
/// for a course that was pushed. Throws InputError for another term's copy, which would take over this term's
/// work.
void publish_bundle(Store& store, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author);

/// The same as a part of an exclusive transaction, for a bundle whose snapshots are stored.
void publish_within(Database& database, const CourseBundle& bundle, const std::string& folder,
                    const std::string& author);

}  // namespace grader
