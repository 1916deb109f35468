#include "store/problems.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <stdexcept>

#include "core/strings.h"
#include "io/files.h"
#include "io/hash.h"
#include "io/text.h"
#include "problem/snapshot_json.h"
#include "store/database.h"
#include "store/problem_key.h"

namespace grader {
namespace {

void store_blob(Store& store, const std::string& hash, const std::function<std::string()>& read) {
  if (!store.read("SELECT 1 FROM blobs WHERE hash = ?", {hash}).empty()) return;
  const std::string bytes = read();
  if (hash_of(bytes) != hash) throw std::runtime_error("a cached test file is damaged");
  store.write("INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO NOTHING", {hash, Bytes{bytes}});
}

Blob fetch_blob(Store& store, const std::string& hash, const BlobCache& blobs) {
  if (std::optional<Blob> known = blobs.find(hash)) return std::move(*known);
  const Rows rows = store.read("SELECT data FROM blobs WHERE hash = ?", {hash});
  Blob blob = rows.empty() ? Blob() : blobs.store(rows[0].text(0));
  if (blob.hash != hash) throw std::runtime_error("a test file in the database is missing or damaged");
  return blob;
}

}  // namespace

void announce_problems(Store& store, const std::vector<ProblemListing>& listings) {
  store.transaction(
      [&](Database& database) {
        for (const ProblemListing& listing : listings) {
          database.query(
              "INSERT INTO problems (id, summary, page, origin, listed) VALUES (?, ?, ?, ?, 1) "
              "ON CONFLICT (id) DO UPDATE SET listed = 1, origin = excluded.origin",
              {listing.id, listing.summary, listing.page, listing.origin});
        }
      },
      true);
}

void store_snapshot(Store& store, const Problem& snapshot) {
  const std::string description = snapshot_text(
      snapshot,
      [&](const Blob& blob) { store_blob(store, blob.hash, [&] { return read_own_file(blob.path); }); },
      [&](const std::string& text) { store_blob(store, hash_of(text), [&] { return text; }); });
  store.write("INSERT INTO snapshots VALUES (?, ?) ON CONFLICT DO NOTHING", {snapshot.version, description});
}

void set_problem(Database& database, const ProblemListing& listing, const std::string& version,
                 bool is_listed) {
  database.query(
      "INSERT INTO problems (id, summary, page, origin, listed, version) VALUES (?, ?, ?, ?, ?, ?) ON "
      "CONFLICT (id) DO UPDATE SET "
      "summary = excluded.summary, page = excluded.page, origin = excluded.origin, listed = excluded.listed, "
      "version = excluded.version, error = ''",
      {listing.id, listing.summary, listing.page, listing.origin, std::int64_t{is_listed}, version});
}

void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot) {
  store_snapshot(store, snapshot);
  store.transaction([&](Database& database) {
    set_problem(database, listing, snapshot.version, true);
    database.announce();
  });
  store.wake_workers();
}

void record_problem_error(Store& store, const std::string& id, const std::string& error) {
  store.write("UPDATE problems SET error = ? WHERE id = ?", {printable(error), id});
}

Strings keep_listed(Store& store, const std::set<std::string>& ids) {
  Strings closed;
  for (const ProblemListing& problem : listed_problems(store)) {
    if (!ids.contains(problem.id))
      store.write("UPDATE problems SET listed = 0 WHERE id = ?", {closed.emplace_back(problem.id)});
  }
  return closed;
}

ProblemState problem_state(Store& store, const std::string& id) {
  const Row row =
      store.read("SELECT summary, page, coalesce(version, ''), error FROM problems WHERE id = ?", {id}).at(0);
  return {row.text(0), row.text(1), row.text(2), row.text(3)};
}

std::vector<ProblemListing> closed_problems(Store& store) {
  std::vector<ProblemListing> problems;
  for (const Row& row : store.read("SELECT id, summary FROM problems p WHERE listed = 0 AND EXISTS "
                                   "(SELECT 1 FROM submissions WHERE problem = p.id) ORDER BY id")) {
    if (ProblemKey::of(row.text(0)).course.empty())
      problems.push_back({.id = row.text(0), .summary = row.text(1)});
  }
  return problems;
}

std::vector<ProblemListing> listed_problems(Store& store) {
  std::vector<ProblemListing> problems;
  for (const Row& row : store.read("SELECT id, summary, origin FROM problems WHERE listed = 1"))
    problems.push_back({.id = row.text(0), .summary = row.text(1), .origin = row.text(2)});
  std::ranges::sort(problems, natural_less, &ProblemListing::id);
  return problems;
}

std::optional<std::string> problem_page(Store& store, const std::string& id) {
  const Rows rows = store.read("SELECT page FROM problems WHERE id = ? AND listed = 1", {id});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text(0));
}

Problem fetch_snapshot(Store& store, const std::string& version, const BlobCache& blobs) {
  const Rows rows = store.read("SELECT description FROM snapshots WHERE version = ?", {version});
  Problem problem = snapshot_from_text(
      rows.at(0).text(0), [&](const std::string& hash) { return fetch_blob(store, hash, blobs); });
  problem.version = version;
  return problem;
}

}  // namespace grader
