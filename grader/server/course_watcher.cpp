#include "server/course_watcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/files/course_folder.h"
#include "course/model/assignment.h"
#include "io/log.h"
#include "io/text.h"
#include "records/course_bundle.h"
#include "records/publishing.h"
#include "records/stored_gradebook.h"
#include "store/courses.h"
#include "store/database.h"

namespace grader {

namespace {

/// Bounds an idle daemon's work, as for problems.
constexpr std::size_t kCourseFilesPerSecond = 500;

}  // namespace

CourseWatcher::CourseWatcher(const std::vector<fs::path>& folders, const Catalog& catalog, Store& store,
                             const JudgeTools& tools)
    : catalog_(catalog), store_(store), tools_(tools) {
  Strings kept;
  for (const fs::path& folder : folders) {
    tools.runner.hide(folder);
    kept.push_back(printable(folder.native()));
    courses_.push_back({folder, id_of_course(folder), {folder}});
  }
  for (Watched& watched : courses_) {
    const std::optional<StoredCourse> stored = find_course(store, watched.id);
    if (!stored || !stored->is_served || stored->folder != printable(watched.folder.native()))
      refresh(watched);
  }
  keep_course_folders(store, kept);
}

void CourseWatcher::run(const std::stop_token& stop) {
  while (!stop.stop_requested() && !courses_.empty()) {
    const std::set<fs::path> changed = watch_.await_changes(Milliseconds(100));
    for (Watched& watched : courses_) {
      if (!changed.contains(watched.folder) && Clock::now() < watched.look_at) continue;
      try {
        refresh(watched);
      } catch (const std::exception& error) {
        log_warning(fmt::format("looking at {}: {}", watched.folder.string(), error.what()));
        watched.checksum.clear();
      }
    }
  }
}

void CourseWatcher::refresh(Watched& watched) {
  const TreeStamp stamp = stamp_of_trees(watched.sources);
  for (const fs::path& folder : stamp.folders) watch_.add(folder, watched.folder);
  watched.look_at =
      Clock::now() + Milliseconds(1000 + 1000 * courses_.size() * stamp.files / kCourseFilesPerSecond);
  // What a broken course lacks may be outside it, where nothing is watched.
  // A course is also published again if a daemon that was started without it has closed it.
  if (stamp.checksum == watched.checksum && watched.error.empty() && is_served(store_, watched.id)) return;
  if (stamp.is_recent) watched.look_at = Clock::now();
  watched.checksum = stamp.is_recent ? "" : stamp.checksum;
  try {
    publish(watched);
  } catch (const StoreError&) {
    throw;
  } catch (const std::exception& error) {
    if (!stamp.is_recent)
      watched.look_at = std::max(watched.look_at, Clock::now() + std::chrono::seconds(10));
    if (std::exchange(watched.error, error.what()) != error.what())
      log_warning(fmt::format("{}; the last good version of the course, if any, stays", error.what()));
    record_course_error(store_, printable(watched.folder.native()), error.what());
  }
}

void CourseWatcher::require_own_id(const Watched& watched, const std::string& id) const {
  const std::string file = (watched.folder / kCourseName).string();
  if (id != watched.id)
    throw InputError(
        fmt::format("{}: the id can change from '{}' only when the daemon restarts", file, watched.id));
  const std::optional<StoredCourse> stored = find_course(store_, id);
  if (!stored || stored->folder == printable(watched.folder.native())) return;
  // If the folder that the course came from is gone, the course has moved. If it is still there, this one is
  // a copy.
  const fs::path earlier = stored->folder;
  if (earlier.empty() || (fs::exists(earlier / kCourseName) && id_of_course(earlier) == id &&
                          !fs::equivalent(earlier, watched.folder)))
    throw InputError(fmt::format("{}: another course has the id '{}'{}; give this one its own 'id'", file, id,
                                 earlier.empty() ? "" : ", in " + stored->folder));
}

void CourseWatcher::publish(Watched& watched) {
  const CourseFolder folder =
      load_course(watched.folder, std::bind_front(&Catalog::find, &catalog_), tools_.registry);
  require_own_id(watched, folder.course.id);
  const bool has_other_sources = std::exchange(watched.sources, folder.sources) != folder.sources;
  const TreeStamp before = stamp_of_trees(watched.sources);
  const CourseBundle bundle = bundle_course(folder, catalog_, tools_);
  if (stamp_of_trees(watched.sources).checksum != before.checksum) {
    watched.look_at = Clock::now();
    watched.checksum.clear();
    return;
  }
  publish_bundle(store_, bundle, printable(watched.folder.native()), "the course's folder");
  watched.error.clear();
  if (has_other_sources) watched.look_at = Clock::now();
  if (has_other_sources || before.is_recent) return;
  for (const std::string& warning :
       concatenated(bundle.warnings, warnings_of_lost_work(store_, bundle.course)))
    log_warning(bundle.course.id + ": " + warning);
  log_info(fmt::format("course {} is ready", bundle.course.id));
}

}  // namespace grader
