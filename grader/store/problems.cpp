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
  Blob blob = rows.empty() ? Blob() : blobs.store(rows[0].text("data"));
  if (blob.hash != hash) throw std::runtime_error("a test file in the database is missing or damaged");
  return blob;
}

std::vector<StoredProblem> problems_where(Reader& store, const std::string& condition, const Values& values) {
  std::vector<StoredProblem> problems;
  for (const Row& row : store.read("SELECT id, course, assignment, name, version, error, listed, "
                                   "reported_points, conceals_tests FROM placed_problems WHERE " +
                                       condition,
                                   values))
    problems.push_back({row.text("id"), row.text("course"), row.text("assignment"), row.text("name"),
                        row.text("version"), row.text("error"), row.flag("listed"),
                        row.real("reported_points"), row.flag("conceals_tests")});
  return problems;
}

std::vector<ProblemListing> open_problems_where(Store& store, const std::string& condition) {
  std::vector<ProblemListing> problems;
  for (const Row& row :
       store.read("SELECT id, summary, origin FROM placed_problems p WHERE course = '' AND " + condition))
    problems.push_back({.id = row.text("id"), .summary = row.text("summary"), .origin = row.text("origin")});
  std::ranges::sort(problems, natural_less, &ProblemListing::id);
  return problems;
}

}  // namespace

void announce_problems(Store& store, const std::vector<ProblemListing>& listings) {
  store.transaction(
      [&](Database& database) {
        for (const ProblemListing& listing : listings) {
          database.query(
              "INSERT INTO problems (id, name, summary, page, origin, listed, assignment) VALUES (?, ?, ?, "
              "?, ?, 1, (SELECT id FROM assignments WHERE course = '')) "
              "ON CONFLICT (id) DO UPDATE SET listed = 1, origin = excluded.origin",
              {listing.id, listing.id, listing.summary, listing.page, listing.origin});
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

std::string set_problem(Database& database, const std::string& course, const std::string& assignment,
                        const ProblemListing& listing, const std::string& version) {
  for (const auto& [hash, bytes] : listing.attachments)
    database.query("INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO NOTHING", {hash, Bytes{bytes}});
  database.query("INSERT INTO assignments (course, name) VALUES (?, ?) ON CONFLICT DO NOTHING",
                 {course, assignment});
  return database
      .query(
          "INSERT INTO problems (id, assignment, name, summary, page, origin, listed, version, "
          "has_environment) "
          "VALUES (?, (SELECT id FROM assignments WHERE course = ? AND name = ?), ?, ?, ?, ?, 1, ?, ?) "
          "ON CONFLICT (assignment, name) DO UPDATE SET summary = excluded.summary, page = excluded.page, "
          "origin = excluded.origin, listed = 1, version = excluded.version, has_environment = "
          "excluded.has_environment, error = '' RETURNING id",
          {course.empty() ? listing.id : random_secret(), course, assignment, listing.id, listing.summary,
           listing.page, listing.origin, version, std::int64_t{listing.has_environment}})[0]
      .text("id");
}

bool note_report(Database& database, const std::string& problem, const Grade& grade) {
  const Rows rows = database.query(
      "SELECT reported_version, reported_points, conceals_tests FROM problems WHERE id = ? AND version = ?",
      {problem, grade.problem_version});
  if (rows.empty()) return false;
  // What an earlier version has shown holds until the present one shows anything.
  const bool is_first = rows[0].text("reported_version") != grade.problem_version;
  const double points = std::max(reported_points_of(grade), is_first ? 0 : rows[0].real("reported_points"));
  const bool conceals = grade.conceals_tests() || rows[0].flag("conceals_tests");
  if (points == 0 && is_first && conceals == rows[0].flag("conceals_tests")) return false;
  database.query(
      "UPDATE problems SET reported_version = ?, reported_points = ?, conceals_tests = ? WHERE id = ?",
      {grade.problem_version, points, std::int64_t{conceals}, problem});
  return points != rows[0].real("reported_points") || conceals != rows[0].flag("conceals_tests");
}

void publish_problem(Store& store, const ProblemListing& listing, const Problem& snapshot) {
  store_snapshot(store, snapshot);
  store.transaction([&](Database& database) {
    set_problem(database, "", "", listing, snapshot.version);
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

std::vector<StoredProblem> find_problems(Reader& store, const ProblemFilter& filter) {
  std::string condition = "1 = 1";
  Values values;
  for (const auto& [column, wanted] :
       {std::pair{"course", filter.course}, {"assignment", filter.assignment}, {"name", filter.name}}) {
    if (!wanted) continue;
    condition += std::string(" AND ") + column + " = ?";
    values.emplace_back(*wanted);
  }
  return problems_where(store, condition, values);
}

StoredProblem stored_problem(Reader& store, const std::string& id) {
  return problems_where(store, "id = ?", {id}).at(0);
}

std::string stored_page(Store& store, const std::string& id) {
  return store.read("SELECT page FROM problems WHERE id = ?", {id}).at(0).text("page");
}

std::string stored_blob(Store& store, const std::string& hash) {
  return store.read("SELECT data FROM blobs WHERE hash = ?", {hash}).at(0).text("data");
}

std::vector<ProblemListing> closed_problems(Store& store) {
  return open_problems_where(store, "listed = 0 AND EXISTS (SELECT 1 FROM submissions WHERE problem = p.id)");
}

std::vector<ProblemListing> listed_problems(Store& store) {
  return open_problems_where(store, "listed = 1");
}

Problem fetch_snapshot(Store& store, const std::string& version, const BlobCache& blobs) {
  const Rows rows = store.read("SELECT description FROM snapshots WHERE version = ?", {version});
  Problem problem = snapshot_from_text(rows.at(0).text("description"), [&](const std::string& hash) {
    return fetch_blob(store, hash, blobs);
  });
  problem.version = version;
  return problem;
}

}  // namespace grader
