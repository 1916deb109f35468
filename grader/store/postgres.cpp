#include <fmt/core.h>
#include <poll.h>
#include <postgresql/libpq-fe.h>

#include <array>
#include <utility>

#include "store/database.h"

namespace grader {
namespace {

/// The types' fixed numbers in pg_type, in the order of Values' alternatives.
constexpr std::array<Oid, 4> kTypes{20, 701, 25, 17};
constexpr Oid kBytea = kTypes[3];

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
    if (PQstatus(handle_.get()) != CONNECTION_OK) fail();
    PQsetNoticeProcessor(
        handle_.get(), [](void*, const char*) {}, nullptr);
    // A frozen worker must not keep rows locked beyond its lease.
    execute("SET idle_in_transaction_session_timeout = '20s'", {});
  }

  Table query(const std::string& sql, const Values& values) override {
    std::string own =
        replace_all(sql, "{now}", "CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)");
    own = replace_all(replace_all(own, "{id}", "BIGSERIAL PRIMARY KEY"), "{bytes}", "BYTEA");
    own = replace_all(own, "{skip_locked}", "FOR UPDATE SKIP LOCKED");
    for (std::size_t at = 0, number = 0; (at = own.find('?', at)) != std::string::npos;)
      own.replace(at, 1, fmt::format("${}", ++number));
    return execute(own, values);
  }

  void begin(bool exclusive) override {
    execute("BEGIN", {});
    if (exclusive) execute("SELECT pg_advisory_xact_lock(8420)", {});
  }

  void announce() override { execute("NOTIFY grader_jobs", {}); }

  bool await_announcement(Milliseconds patience) override {
    if (!std::exchange(listening_, true)) {
      execute("LISTEN grader_jobs", {});
      return true;  // there may have been one while nobody listened
    }
    pollfd readable{PQsocket(handle_.get()), POLLIN, 0};
    poll(&readable, 1, static_cast<int>(patience.count()));
    if (PQconsumeInput(handle_.get()) == 0) fail();
    bool heard = false;
    for (PGnotify* notice = nullptr; (notice = PQnotifies(handle_.get())) != nullptr; PQfreemem(notice))
      heard = true;
    return heard;
  }

 private:
  [[noreturn]] void fail() const {
    throw StoreError("PostgreSQL: " + split(PQerrorMessage(handle_.get()), '\n')[0]);
  }

  static std::string cell_of(const PGresult* result, int row, int column) {
    const char* text = PQgetvalue(result, row, column);
    if (PQftype(result, column) != kBytea) return text;
    std::size_t size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> bytes(
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(text), &size), PQfreemem);
    if (!bytes) throw std::bad_alloc();
    return {reinterpret_cast<const char*>(bytes.get()), size};
  }

  Table execute(const std::string& sql, const Values& values) {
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
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) fail();
    Table rows(PQntuples(result.get()));
    for (int row = 0; row < std::ssize(rows); ++row) {
      for (int column = 0; column < PQnfields(result.get()); ++column)
        rows[row].push_back(cell_of(result.get(), row, column));
    }
    return rows;
  }

  std::unique_ptr<PGconn, void (*)(PGconn*)> handle_{nullptr, PQfinish};
  bool listening_ = false;
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url) {
  return std::make_unique<Postgres>(url);
}

}  // namespace grader
