#include "store/problems.h"

#include "io/json.h"
#include "problem/snapshot_json.h"

namespace grader {
namespace {

void store_blob(Store& store, const Blob& blob) {
  if (store.read("SELECT 1 FROM blobs WHERE hash = ?", {blob.hash}).empty()) {
    store.write("INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO NOTHING",
                {blob.hash, Bytes{read_own_file(blob.path)}});
  }
}

Blob fetch_blob(Store& store, const std::string& hash, const StateFolder& state) {
  if (std::optional<Blob> known = state.find_blob(hash)) return std::move(*known);
  Blob blob = state.store_blob(store.read("SELECT data FROM blobs WHERE hash = ?", {hash}).at(0).at(0));
  if (blob.hash != hash) throw std::runtime_error("a test file in the database is damaged");
  return blob;
}

}  // namespace

void announce_problem(Store& store, const ProblemListing& listing) {
  store.write(
      "INSERT INTO problems (id, summary, page, listed) VALUES (?, ?, ?, 1) ON CONFLICT (id) DO UPDATE SET "
      "listed = 1",
      {listing.id, listing.summary, listing.page});
}

void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot,
                     const StateFolder& state) {
  const SnapshotFiles files{[&](const Blob& blob) { store_blob(store, blob); },
                            [&](const std::string& text) { store_blob(store, state.store_blob(text)); }};
  const std::string description = json_text(snapshot_json(snapshot, files), true);
  store.transaction([&](Database& database) {
    database.query("INSERT INTO snapshots VALUES (?, ?) ON CONFLICT DO NOTHING",
                   {snapshot.version, description});
    database.query(
        "INSERT INTO problems VALUES (?, ?, ?, 1, ?) ON CONFLICT (id) DO UPDATE SET summary = "
        "excluded.summary, page = excluded.page, "
        "listed = 1, version = excluded.version",
        {listing.id, listing.summary, listing.page, snapshot.version});
    database.announce();
  });
  store.wake_workers();
}

void keep_listed(Store& store, const Strings& ids) {
  for (const ProblemListing& problem : listed_problems(store)) {
    if (!contains(ids, problem.id)) store.write("UPDATE problems SET listed = 0 WHERE id = ?", {problem.id});
  }
}

std::vector<ProblemListing> listed_problems(Store& store) {
  std::vector<ProblemListing> problems;
  for (const Strings& row : store.read("SELECT id, summary FROM problems WHERE listed = 1"))
    problems.push_back({row[0], row[1]});
  std::ranges::sort(problems, natural_less, &ProblemListing::id);
  return problems;
}

std::optional<std::string> problem_page(Store& store, const std::string& id) {
  const Table rows = store.read("SELECT page FROM problems WHERE id = ? AND listed = 1", {id});
  return rows.empty() ? std::nullopt : std::optional(rows[0][0]);
}

Problem fetch_snapshot(Store& store, const std::string& version, const StateFolder& state) {
  const Json json =
      Json::parse(store.read("SELECT description FROM snapshots WHERE version = ?", {version}).at(0).at(0));
  Problem problem =
      snapshot_from_json(json, [&](const std::string& hash) { return fetch_blob(store, hash, state); });
  problem.version = version;
  return problem;
}

}  // namespace grader
