#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/units.h"

namespace grader {

/// Any bytes, as opposed to text, which must be UTF-8 without NUL.
struct Bytes {
  std::string_view data;
};

using Values = std::vector<std::variant<std::int64_t, double, std::string, Bytes>>;

/// The database refused a statement, and would again.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The database cannot be reached or written now. Trying again later may work.
class StoreUnavailable : public StoreError {
 public:
  using StoreError::StoreError;
};

/// Someone else held a lock for longer than the connection waits.
class StoreLocked : public StoreUnavailable {
 public:
  using StoreUnavailable::StoreUnavailable;
};

/// The database undid the transaction, because it and others were waiting for each other's locks.
class StoreDeadlocked : public StoreUnavailable {
 public:
  using StoreUnavailable::StoreUnavailable;
};

/// One row of a result. Asking for a cell as another type than it has throws StoreError.
class Row {
 public:
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;
  explicit Row(std::vector<Cell> cells) : cells_(std::move(cells)) {}

  bool is_null(std::size_t column) const { return std::holds_alternative<std::monostate>(cells_.at(column)); }
  std::int64_t integer(std::size_t column) const { return cell<std::int64_t>(column); }
  bool flag(std::size_t column) const { return integer(column) != 0; }
  double real(std::size_t column) const { return cell<double>(column); }
  /// Also for Bytes.
  const std::string& text(std::size_t column) const { return cell<std::string>(column); }

 private:
  template <typename Type>
  const Type& cell(std::size_t column) const {
    if (const Type* value = std::get_if<Type>(&cells_.at(column))) return *value;
    throw StoreError("the database holds a value of an unexpected type");
  }

  std::vector<Cell> cells_;
};

using Rows = std::vector<Row>;

/// One connection, for one thread at a time. Its SQL is what SQLite and PostgreSQL share, with ? for
/// values and these for where they differ:
///   {now}          milliseconds since 1970 by the database's clock, so that machines need not agree
///   {id} {bytes}   the types of a counting primary key and of Bytes
///   {skip_locked}  ends a SELECT whose rows are about to be claimed
class Database {
 public:
  virtual ~Database() = default;

  /// Throws StoreError.
  virtual Rows query(const std::string& sql, const Values& values) = 0;
  Rows query(const std::string& sql) { return query(sql, {}); }
  /// Starts a transaction that writes. With `exclusive`, other such transactions wait for it.
  virtual void begin(bool exclusive, Milliseconds lock_timeout) = 0;
  /// `event` is like "INSERT ON table". The statements, each ending in a semicolon, run for each row.
  virtual void create_trigger(const std::string& name, const std::string& event,
                              const std::string& statements) = 0;
  /// Tells other processes, once the transaction commits, that there is work.
  virtual void announce() {}
  /// Waits for an announcement, where the database carries them, and otherwise just waits.
  virtual bool await_announcement(Milliseconds timeout) = 0;
};

/// The file must exist.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file);
/// No error repeats the URL's password.
std::unique_ptr<Database> open_postgres(const std::string& url);

/// "(?, ?, ?)", with the texts added to `values`. For none, a list that holds nothing.
inline std::string sql_list(const std::vector<std::string>& texts, Values& values) {
  std::string list;
  for (const std::string& text : texts) {
    list += list.empty() ? "(?" : ", ?";
    values.emplace_back(text);
  }
  return list.empty() ? "('')" : list + ")";
}

inline Instant instant_in(const Row& row, std::size_t column) {
  return Instant(std::chrono::seconds(row.integer(column) / 1000));
}

}  // namespace grader
