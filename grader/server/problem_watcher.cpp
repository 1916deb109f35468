#include "server/problem_watcher.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "core/error.h"
#include "intake/hand_in_rules.h"
#include "io/checksum.h"
#include "io/hash.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "plugin/registry.h"
#include "prepare/snapshot.h"
#include "records/problem_listing.h"

namespace grader {
namespace {

using namespace std::chrono_literals;

/// So that one slow generator does not hold the other problems up.
constexpr std::size_t kMaxPreparations = 4;
/// Bounds an idle daemon's work, however many problems there are.
constexpr std::size_t kFilesSweptPerSecond = 500;

Instant present_second() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

std::string origin_of(const fs::path& path) {
  return printable(path.filename().native());
}

ProblemListing open_listing_of(const Descriptor& problem, const Registry& registry, const fs::path& path,
                               const Problem* snapshot) {
  return listing_of(printable(problem.id),
                    problem_page_of(problem, hand_in_rules(problem.task, problem.build, registry), snapshot),
                    origin_of(path));
}

/// Of the problem that a broken location held when a daemon last read it. Schema 2 recorded no origins.
std::string stored_id_of(const fs::path& path, const std::vector<ProblemListing>& stored) {
  const auto found = std::ranges::find_if(stored, [&](const ProblemListing& problem) {
    return problem.origin.empty() ? problem.id == origin_of(path) || problem.id == origin_of(path.stem())
                                  : problem.origin == origin_of(path);
  });
  return found == stored.end() ? "" : found->id;
}

}  // namespace

ProblemWatcher::ProblemWatcher(const Catalog& catalog, Store& store, const JudgeTools& tools)
    : catalog_(catalog), store_(store), tools_(tools) {
  list_locations();
  const std::vector<ProblemListing> stored = listed_problems(store);
  for (auto& [path, location] : locations_) {
    if (!location.error.empty()) location.id = stored_id_of(path, stored);
  }
  settle_ids();
  std::vector<ProblemListing> listings;
  for (const auto& [path, location] : locations_) {
    try {
      if (location.holds_id && location.descriptor)
        listings.push_back(open_listing_of(*location.descriptor, tools_.registry, path, nullptr));
    } catch (const InputError& error) {
      log_debug(error.what());  // preparing it reports this
    }
  }
  announce_problems(store, listings);
}

void ProblemWatcher::warn_of_broken(const fs::path& path, const std::string& error) {
  log_warning(fmt::format("{}; the last good version of {}, if any, stays", error, path.filename().string()));
  const std::string& id = locations_.at(path).id;
  record_problem_error(store_, id.empty() ? stored_id_of(path, listed_problems(store_)) : id, error);
}

void ProblemWatcher::run(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    try {
      std::erase_if(preparations_, [](const auto& each) { return !each.second.result.valid(); });
      start_preparations();
      look_for_changes();
      if (ids_changed_ || (next_release_ && *next_release_ <= present_second())) settle_ids();

      for (auto& [path, preparation] : preparations_) {
        if (preparation.result.wait_for(0s) == std::future_status::ready)
          finish_preparation(path, preparation);
      }
    } catch (const std::exception& error) {
      log_warning(fmt::format("looking for changed problems: {}", error.what()));
      sleep_unless_stopped(1s, stop);
    }
  }
}

void ProblemWatcher::look_for_changes() {
  std::set<fs::path> changed =
      watch_.await_changes(preparations_.empty() && unsettled_.empty() ? 250ms : 10ms);
  changed.merge(std::exchange(unsettled_, {}));
  list_locations();
  for (const fs::path& path : changed) {
    if (locations_.contains(path)) refresh(path);
  }
  if (Clock::now() >= next_sweep_) sweep();
}

void ProblemWatcher::list_locations() {
  std::string stamp;
  for (const fs::path& root : catalog_.roots()) {
    const FileStamp folder = stamp_of(root);
    stamp += folder.is_recent ? random_secret() : folder.text + "\n";
  }
  if (std::exchange(roots_stamp_, stamp) == stamp) return;
  paths_ = catalog_.locations();
  const std::set<fs::path> present(paths_.begin(), paths_.end());
  ids_changed_ |=
      std::erase_if(locations_, [&](const auto& each) { return !present.contains(each.first); }) > 0;
  for (const fs::path& path : paths_) {
    if (locations_.try_emplace(path).second) refresh(path);
  }
}

void ProblemWatcher::sweep() {
  std::size_t files = 0;
  for (std::size_t i = 0; i < paths_.size() && files < kFilesSweptPerSecond; ++i) {
    const fs::path& path = paths_[swept_++ % paths_.size()];
    Location& location = locations_.at(path);
    // What it lacks may be outside it, where nothing is watched.
    if (!location.is_loaded && !location.is_archive) location.checksum.clear();
    files += refresh(path) + 1;
  }
  next_sweep_ =
      Clock::now() + Milliseconds(1000 * std::max(files, kFilesSweptPerSecond) / kFilesSweptPerSecond);
}

std::size_t ProblemWatcher::refresh(const fs::path& path) {
  Location& location = locations_.at(path);
  const TreeStamp stamp = stamp_of_trees({path, location.testdata});
  location.is_archive = stamp.folders.empty();
  for (const fs::path& folder : stamp.folders) watch_.add(folder, path);
  if (location.is_archive) watch_.add(path, path);
  if (stamp.checksum == location.checksum) return stamp.files;
  if (stamp.is_recent) unsettled_.insert(path);
  // A new location is read at once, so that a daemon has its problems from the start.
  if (stamp.is_recent && !location.id.empty()) {
    location.descriptor.reset();
    location.checksum.clear();
    return stamp.files;
  }
  // The stamp comes before the reading, so an edit in between is seen the next time.
  location.checksum = stamp.is_recent ? "" : stamp.checksum;
  const fs::path stamped_testdata = location.testdata;
  load(path, location);
  if (location.testdata != stamped_testdata) unsettled_.insert(path);
  return stamp.files;
}

void ProblemWatcher::load(const fs::path& path, Location& location) {
  location.prepare_at = {};
  try {
    location.descriptor = catalog_.load(path);
  } catch (const std::runtime_error& error) {
    if (std::exchange(location.error, error.what()) != error.what()) warn_of_broken(path, error.what());
    location.descriptor.reset();
    ids_changed_ |= std::exchange(location.is_loaded, false);
    return;
  }
  const std::string id = location.descriptor ? printable(location.descriptor->id) : "";
  ids_changed_ |= !std::exchange(location.is_loaded, true) || id != location.id;
  location.id = id;
  const std::optional<Instant> embargo = location.descriptor ? location.descriptor->embargo : std::nullopt;
  ids_changed_ |= std::exchange(location.embargo, embargo) != embargo;
  location.error.clear();
  const bool has_outside_tests =
      location.descriptor && !location.is_archive &&
      !location.descriptor->testdata.native().starts_with((location.descriptor->folder / "").native());
  location.testdata = has_outside_tests ? location.descriptor->testdata : fs::path();
}

void ProblemWatcher::settle_ids() {
  next_release_.reset();
  const Instant now = present_second();
  const auto is_open = [&](const Location& location) {
    return !location.id.empty() && (!location.embargo || *location.embargo <= now);
  };
  std::map<std::string, fs::path> holders;
  for (const fs::path& path : paths_) {
    const Location& location = locations_.at(path);
    if (location.embargo && *location.embargo > now)
      next_release_ = std::min(next_release_.value_or(*location.embargo), *location.embargo);
    if (!is_open(location)) continue;
    fs::path& holder = holders.emplace(location.id, path).first->second;
    if (takes_over_id(location.id, path, holder)) holder = path;
  }
  std::set<std::string> ids;
  for (auto& [path, location] : locations_) {
    const bool held_id =
        std::exchange(location.holds_id, is_open(location) && holders.at(location.id) == path);
    if (location.holds_id) ids.insert(location.id);
    if (location.holds_id && !held_id && location.is_loaded && !location.descriptor) load(path, location);
    if (location.holds_id || !is_open(location) || location.is_archive) continue;
    const std::string clash = fmt::format("{}: the id '{}' is already used by {}", path.string(), location.id,
                                          holders.at(location.id).string());
    if (location.is_loaded && std::exchange(location.error, clash) != clash) log_warning(clash);
  }
  for (const std::string& id : keep_listed(store_, ids))
    log_warning(
        fmt::format("problem {0} is gone, and closes; if it was renamed, 'id: {0}' in its problem.yaml "
                    "brings its scores back",
                    id));
  ids_changed_ = false;
}

void ProblemWatcher::start_preparations() {
  const Clock::time_point now = Clock::now();
  for (const auto& [path, location] : locations_) {
    if (preparations_.size() >= kMaxPreparations) return;
    if (!location.descriptor || !location.holds_id || now < location.prepare_at ||
        preparations_.contains(path) || unsettled_.contains(path))
      continue;
    preparations_[path] = {location.checksum, std::async(std::launch::async, &ProblemWatcher::prepare, this,
                                                         *location.descriptor, path)};
  }
}

ProblemWatcher::Prepared ProblemWatcher::prepare(const Descriptor& descriptor, const fs::path& path) const {
  const Judge judge(take_snapshot(descriptor, tools_), tools_);
  judge.prepare();
  return {open_listing_of(descriptor, tools_.registry, path, &judge.problem()), judge.problem()};
}

void ProblemWatcher::finish_preparation(const fs::path& path, Preparation& preparation) {
  std::future<Prepared> result = std::move(preparation.result);
  if (!locations_.contains(path)) return;
  refresh(path);
  Location& location = locations_.at(path);
  // Edited meanwhile, it may be a mix of two versions.
  if (location.checksum != preparation.checksum || !location.descriptor || !location.holds_id) return;
  try {
    const Prepared prepared = result.get();
    publish_problem(store_, prepared.listing, prepared.snapshot);
    log_info(
        fmt::format("problem {} is ready, version {}", location.id, prepared.snapshot.version.substr(0, 12)));
    location.descriptor.reset();
  } catch (const InputError& error) {
    warn_of_broken(path, error.what());
    location.descriptor.reset();
  } catch (const std::exception& error) {
    warn_of_broken(path, error.what());
    location.prepare_at = Clock::now() + 10s;
  }
}

}  // namespace grader
