#include "server/problem_watcher.h"

#include <fmt/core.h>

#include "io/hash.h"
#include "io/log.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/examiner.h"
#include "judge/snapshot.h"
#include "server/problem_listing.h"
#include "store/problems.h"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

std::string signature_of(const Descriptor& problem) {
  Strings parts;
  for (const fs::path& folder : {problem.folder, problem.testdata}) {
    std::error_code gone;
    for (const fs::path& file : fs::exists(folder) ? files_under(folder) : std::vector<fs::path>()) {
      parts.push_back(fmt::format("{} {} {}", file.string(), fs::file_size(folder / file, gone),
                                  fs::last_write_time(folder / file, gone).time_since_epoch().count()));
    }
  }
  return hash_of_parts(parts);
}

}  // namespace

ProblemWatcher::ProblemWatcher(const Catalog& catalog, Store& store, Runner& runner)
    : catalog_(catalog), store_(store), runner_(runner) {
  for (const Catalog::Entry& entry : catalog.list()) {
    try {
      if (entry.descriptor) announce_problem(store, listing_of(*entry.descriptor, nullptr));
    } catch (const InputError& error) {
      log_debug(error.what());  // the first scan reports it
    }
  }
}

void ProblemWatcher::run(const std::stop_token& stop) {
  do {
    try {
      scan(stop);
    } catch (const std::exception& error) {
      log_warning(fmt::format("looking for changed problems: {}", error.what()));
    }
  } while (rest_for(std::chrono::seconds(1), stop));
}

void ProblemWatcher::scan(const std::stop_token& stop) {
  Strings ids;
  for (const Catalog::Entry& entry : catalog_.list()) {
    if (stop.stop_requested()) return;
    Watched& watched = watched_[entry.folder];
    if (entry.descriptor) watched.id = printable(entry.descriptor->id);
    ids.push_back(watched.id);
    refresh(entry, watched);
  }
  // A problem that has been broken since the start has no id, and could be any of those in the store.
  if (contains(ids, "") || ids == listed_) return;
  keep_listed(store_, ids);
  listed_ = ids;
  std::erase_if(watched_, [&](const auto& each) { return !contains(ids, each.second.id); });
}

void ProblemWatcher::refresh(const Catalog::Entry& entry, Watched& watched) {
  std::string signature = entry.error;
  try {
    if (entry.descriptor) signature = signature_of(*entry.descriptor);
    if (signature == watched.signature && (!watched.retry_at || Clock::now() < *watched.retry_at)) return;
    watched.retry_at.reset();
    if (!entry.descriptor) throw InputError(entry.error);
    // Loaded again, so that an edit just before the signature was taken is not missed.
    const Descriptor descriptor = catalog_.find(entry.folder);
    const Problem snapshot = take_snapshot(descriptor, runner_);
    const Examiner compiles(runner_, snapshot);
    if (signature_of(descriptor) != signature) return;  // it is being edited; the next scan sees all of it
    publish_problem(store_, listing_of(descriptor, &snapshot), snapshot, runner_.state());
    log_info(fmt::format("problem {} is ready, version {}", snapshot.id, snapshot.version.substr(0, 12)));
  } catch (const std::exception& error) {
    if (dynamic_cast<const InputError*>(&error) == nullptr)
      watched.retry_at = Clock::now() + std::chrono::seconds(10);
    log_warning(fmt::format("{}; the last good version of {}, if any, stays", error.what(),
                            entry.folder.filename().string()));
  }
  watched.signature = signature;
}

}  // namespace grader
