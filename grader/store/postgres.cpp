#include <fmt/core.h>
#include <poll.h>
#include <postgresql/libpq-fe.h>

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/strings.h"
#include "core/units.h"
#include "store/database.h"

namespace grader {
namespace {

// The types' fixed numbers in pg_type.
constexpr Oid kBytea = 17;
constexpr Oid kInt8 = 20;
constexpr Oid kInt4 = 23;
constexpr Oid kText = 25;
constexpr Oid kFloat8 = 701;
/// In the order of Values' alternatives.
constexpr std::array<Oid, 4> kTypes{kInt8, kFloat8, kText, kBytea};

/// Whether libpq reads all of the password as the password. If not, its errors quote pieces of it, as the
/// host or the port that it took them for.
bool keeps_password_apart(const std::string& url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url.c_str(), nullptr), PQconninfoFree);
  for (const PQconninfoOption* option = options.get(); option != nullptr && option->keyword != nullptr;
       ++option) {
    if (option->val != nullptr && contains(option->val, "@") &&
        !contains(Strings{"user", "password"}, option->keyword))
      return false;
  }
  return options != nullptr;
}

class Postgres : public Database {
 public:
  explicit Postgres(const std::string& url) {
    // The URL comes last, so that it can override these. They bound how long a vanished server blocks.
    constexpr std::array<const char*, 8> kKeys{"connect_timeout",
                                               "keepalives_idle",
                                               "keepalives_interval",
                                               "tcp_user_timeout",
                                               "client_encoding",
                                               "fallback_application_name",
                                               "dbname",
                                               nullptr};
    const std::array<const char*, 8> values{"5", "10", "2", "15000", "UTF8", "grader", url.c_str(), nullptr};
    handle_.reset(PQconnectdbParams(kKeys.data(), values.data(), 1));
    if (PQstatus(handle_.get()) != CONNECTION_OK) {
      if (keeps_password_apart(url)) fail();
      throw StoreUnavailable(
          "PostgreSQL: cannot connect, and the URL looks malformed; in a password, write @ as %40, / as %2F, "
          "& as %26 and % as %25");
    }
    PQsetNoticeProcessor(
        handle_.get(), [](void*, const char*) {}, nullptr);
    // A frozen worker must not keep rows locked beyond its lease.
    execute("SET idle_in_transaction_session_timeout = '20s'", {});
  }

  Rows query(const std::string& sql, const Values& values) override {
    std::string own =
        replace_all(sql, "{now}", "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)");
    own = replace_all(replace_all(own, "{id}", "BIGSERIAL PRIMARY KEY"), "{bytes}", "BYTEA");
    own = replace_all(own, "{skip_locked}", "FOR UPDATE SKIP LOCKED");
    for (std::size_t at = 0, number = 0; (at = own.find('?', at)) != std::string::npos;)
      own.replace(at, 1, fmt::format("${}", ++number));
    return execute(own, values);
  }

  void create_trigger(const std::string& name, const std::string& event,
                      const std::string& statements) override {
    execute(fmt::format(
                "CREATE FUNCTION {}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {} RETURN NULL; END $$",
                name, statements),
            {});
    execute(fmt::format("CREATE TRIGGER {0} AFTER {1} FOR EACH ROW EXECUTE FUNCTION {0}()", name, event), {});
  }

  void begin(bool exclusive, Milliseconds lock_timeout) override {
    if (std::exchange(lock_timeout_, lock_timeout) != lock_timeout)
      execute(fmt::format("SET lock_timeout = {}", lock_timeout.count()), {});
    execute("BEGIN", {});
    if (exclusive) execute("SELECT pg_advisory_xact_lock(8420)", {});
  }

  void announce() override { execute("NOTIFY grader_jobs", {}); }

  bool await_announcement(Milliseconds timeout) override {
    if (!std::exchange(listening_, true)) {
      execute("LISTEN grader_jobs", {});
      return true;  // there may have been one while nobody listened
    }
    pollfd readable{PQsocket(handle_.get()), POLLIN, 0};
    poll(&readable, 1, static_cast<int>(timeout.count()));
    if (PQconsumeInput(handle_.get()) == 0) fail();
    bool heard = false;
    for (PGnotify* notice = nullptr; (notice = PQnotifies(handle_.get())) != nullptr; PQfreemem(notice))
      heard = true;
    return heard;
  }

 private:
  /// `state` is the SQLSTATE; an error without one is the connection's.
  [[noreturn]] void fail(const char* state = nullptr) const {
    const std::string message = "PostgreSQL: " + split(PQerrorMessage(handle_.get()), '\n')[0];
    const std::string code = state == nullptr ? "08000" : state;
    if (code == "55P03") throw StoreLocked(message);
    if (code == "40P01") throw StoreDeadlocked(message);
    if (code == "42501") throw StoreUnavailable(message + "; the user must own the database");
    // The connection, a read-only server, a rollback, resources, an object in use, a shutdown, and I/O.
    if (contains(Strings{"08", "25", "40", "53", "55", "57", "58"}, code.substr(0, 2)))
      throw StoreUnavailable(message);
    throw StoreError(message);
  }

  static Row::Cell cell_of(const PGresult* result, int row, int column) {
    if (PQgetisnull(result, row, column) != 0) return {};
    const char* text = PQgetvalue(result, row, column);
    const Oid type = PQftype(result, column);
    if (type == kInt4 || type == kInt8) return std::int64_t{std::stoll(text)};
    if (type == kFloat8) return std::stod(text);
    if (type != kBytea) return std::string(text);
    std::size_t size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(text), &size), PQfreemem);
    if (!bytes) throw std::bad_alloc();
    return std::string(reinterpret_cast<const char*>(bytes.get()), size);
  }

  Rows execute(const std::string& sql, const Values& values) {
    Strings numbers(values.size());
    std::vector<Oid> types;
    std::vector<const char*> pointers;
    std::vector<int> lengths;
    std::vector<int> binary;
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::string_view data;
      if (const auto* number = std::get_if<std::int64_t>(&values[i]))
        data = numbers[i] = std::to_string(*number);
      if (const auto* number = std::get_if<double>(&values[i]))
        data = numbers[i] = fmt::format("{}", *number);
      if (const auto* text = std::get_if<std::string>(&values[i])) data = *text;
      if (const auto* bytes = std::get_if<Bytes>(&values[i])) data = bytes->data;
      types.push_back(kTypes.at(values[i].index()));
      pointers.push_back(data.empty() ? "" : data.data());
      lengths.push_back(static_cast<int>(data.size()));
      binary.push_back(types.back() == kBytea ? 1 : 0);
    }
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(
        PQexecParams(handle_.get(), sql.c_str(), static_cast<int>(values.size()), types.data(),
                     pointers.data(), lengths.data(), binary.data(), 0),
        PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK)
      fail(PQresultErrorField(result.get(), PG_DIAG_SQLSTATE));
    const auto names = std::make_shared<Strings>();
    for (int column = 0; column < PQnfields(result.get()); ++column)
      names->emplace_back(PQfname(result.get(), column));
    Rows rows;
    for (int row = 0; row < PQntuples(result.get()); ++row) {
      std::vector<Row::Cell> cells(PQnfields(result.get()));
      for (int column = 0; column < std::ssize(cells); ++column)
        cells[column] = cell_of(result.get(), row, column);
      rows.emplace_back(names, std::move(cells));
    }
    return rows;
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> handle_{nullptr, PQfinish};
  bool listening_ = false;
  Milliseconds lock_timeout_{};
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url) {
  return std::make_unique<Postgres>(url);
}

}  // namespace grader
