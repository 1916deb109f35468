#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <variant>

#include "core/strings.h"
#include "core/units.h"

namespace grader {

/// Any bytes, as opposed to text, which must be UTF-8 without NUL.
struct Bytes {
  std::string_view data;
};

using Values = std::vector<std::variant<std::int64_t, double, std::string, Bytes>>;

/// The database cannot be reached or written. Trying again later may work.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One connection, for one thread at a time. Its SQL is what SQLite and PostgreSQL share, with ? for
/// values and these for where they differ:
///   {now}          milliseconds since 1970 by the database's clock, so that machines need not agree
///   {id} {bytes}   the types of a counting primary key and of Bytes
///   {skip_locked}  ends a SELECT whose rows are about to be claimed
class Database {
 public:
  virtual ~Database() = default;

  /// Every cell as text, with NULL as empty. Throws StoreError.
  virtual Table query(const std::string& sql, const Values& values) = 0;
  Table query(const std::string& sql) { return query(sql, {}); }
  /// Starts a transaction that writes. With `exclusive`, other such transactions wait for it.
  virtual void begin(bool exclusive) = 0;
  /// Tells other processes, once the transaction commits, that there is work.
  virtual void announce() {}
  /// Waits for an announcement, where the database carries them, and otherwise just waits.
  virtual bool await_announcement(Milliseconds patience) = 0;
};

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file);
std::unique_ptr<Database> open_postgres(const std::string& url);

/// Zero for an empty cell.
inline std::int64_t integer_in(const std::string& cell) {
  return cell.empty() ? 0 : std::stoll(cell);
}

}  // namespace grader
