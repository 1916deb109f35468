#include "store/problems.h"

#include "io/json.h"

namespace grader {
namespace {

constexpr int kSnapshotFormat = 1;

/// Returns its hash.
std::string store_blob(Store& store, const Blob& blob) {
  if (store.read("SELECT 1 FROM blobs WHERE hash = ?", {blob.hash}).empty()) {
    store.write("INSERT INTO blobs VALUES (?, ?) ON CONFLICT DO NOTHING",
                {blob.hash, Bytes{read_own_file(blob.path)}});
  }
  return blob.hash;
}

Blob fetch_blob(Store& store, const std::string& hash, const StateFolder& state) {
  if (std::optional<Blob> known = state.find_blob(hash)) return std::move(*known);
  Blob blob = state.store_blob(store.read("SELECT data FROM blobs WHERE hash = ?", {hash}).at(0).at(0));
  if (blob.hash != hash) throw std::runtime_error("a test file in the database is damaged");
  return blob;
}

/// Also stores the files that the description refers to.
Json describe(Store& store, const Problem& problem, const StateFolder& state) {
  const Limits& limits = problem.limits;
  Json json{{"format", kSnapshotFormat},
            {"id", problem.id},
            {"title", problem.title},
            {"time_ms", limits.time.count()},
            {"memory_bytes", limits.memory_bytes},
            {"output_bytes", limits.output_bytes},
            {"allowances", limits.allowances},
            {"checker", problem.checker.plugin}};
  if (const std::optional<Submission>& program = problem.checker.program) {
    json["checker_program"] = {
        {"language", program->language},
        {"convention", problem.checker.convention == CheckerConvention::kattis ? "kattis" : "testlib"}};
    for (const SourceFile& file : program->files)
      json["checker_program"]["files"][file.name] = store_blob(store, state.store_blob(file.text));
  }
  for (const Group& group : problem.groups) {
    json["groups"].push_back(
        {{"name", group.name}, {"points", group.points}, {"per_test", group.scoring == Scoring::per_test}});
  }
  for (const TestCase& test : problem.tests) {
    const std::string input = store_blob(store, test.input);
    const std::string answer = store_blob(store, test.answer);
    json["tests"].push_back({{"name", test.name},
                             {"group", test.group},
                             {"visible", test.visible},
                             {"input", input},
                             {"answer", answer}});
  }
  return json;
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
  const std::string description = json_text(describe(store, snapshot, state), true);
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
  if (json.at("format").get<int>() > kSnapshotFormat)
    throw std::runtime_error("the problem was published by a newer grader; upgrade this worker");
  Problem problem{.id = json.at("id"),
                  .title = json.at("title"),
                  .version = version,
                  .limits = {Milliseconds(json.at("time_ms").get<std::int64_t>()), json.at("memory_bytes"),
                             json.at("output_bytes"), json.at("allowances")},
                  .checker = {.plugin = json.at("checker")}};
  if (json.contains("checker_program")) {
    const Json& program = json.at("checker_program");
    problem.checker.convention =
        program.at("convention") == "kattis" ? CheckerConvention::kattis : CheckerConvention::testlib;
    problem.checker.program = Submission{program.at("language")};
    for (const auto& [name, hash] : program.at("files").items()) {
      problem.checker.program->files.push_back({name, read_own_file(fetch_blob(store, hash, state).path)});
    }
  }
  for (const Json& group : json.at("groups")) {
    problem.groups.push_back(
        {group.at("name"), group.at("points"),
         group.at("per_test").get<bool>() ? Scoring::per_test : Scoring::all_or_nothing});
  }
  for (const Json& test : json.at("tests")) {
    problem.tests.push_back({test.at("name"), test.at("group"), test.at("visible"),
                             fetch_blob(store, test.at("input"), state),
                             fetch_blob(store, test.at("answer"), state)});
  }
  return problem;
}

}  // namespace grader
