#include <sqlite3.h>
#include <sys/stat.h>

#include <thread>

#include "store/database.h"

namespace grader {
namespace {

class Sqlite : public Database {
 public:
  explicit Sqlite(const std::filesystem::path& file) {
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(
        file.c_str(), &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(handle);
    if (status != SQLITE_OK) fail();
    sqlite3_busy_timeout(handle, 15'000);
    // Readers never wait for a writer, and a commit is on the disk before it returns.
    for (const char* setting : {"journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"}) {
      execute(std::string("PRAGMA ") + setting, {});
    }
  }

  Table query(const std::string& sql, const Values& values) override {
    std::string own = replace_all(sql, "{now}", "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)");
    own = replace_all(own, "{id}", "INTEGER PRIMARY KEY AUTOINCREMENT");
    return execute(replace_all(replace_all(own, "{bytes}", "BLOB"), "{skip_locked}", ""), values);
  }

  void begin(bool /*exclusive*/) override { execute("BEGIN IMMEDIATE", {}); }

  bool await_announcement(Milliseconds patience) override {
    std::this_thread::sleep_for(patience);
    return false;
  }

 private:
  [[noreturn]] void fail() const {
    throw StoreError(std::string("SQLite: ") + sqlite3_errmsg(handle_.get()));
  }

  static int bind(sqlite3_stmt* statement, int index, const Values::value_type& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value))
      return sqlite3_bind_int64(statement, index, *number);
    if (const auto* number = std::get_if<double>(&value))
      return sqlite3_bind_double(statement, index, *number);
    if (const auto* text = std::get_if<std::string>(&value)) {
      return sqlite3_bind_text64(statement, index, text->data(), text->size(), nullptr, SQLITE_UTF8);
    }
    const std::string_view bytes = std::get<Bytes>(value).data;
    return sqlite3_bind_blob64(statement, index, bytes.empty() ? "" : bytes.data(), bytes.size(), nullptr);
  }

  Table execute(const std::string& sql, const Values& values) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) fail();
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    for (int i = 0; i < std::ssize(values); ++i) {
      if (bind(statement, i + 1, values[i]) != SQLITE_OK) fail();
    }
    Table rows;
    int status = 0;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
      Strings& row = rows.emplace_back();
      for (int column = 0; column < sqlite3_column_count(statement); ++column) {
        const auto* data = static_cast<const char*>(sqlite3_column_blob(statement, column));
        row.emplace_back(data == nullptr ? "" : data, sqlite3_column_bytes(statement, column));
      }
    }
    if (status != SQLITE_DONE) fail();
    return rows;
  }

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_{nullptr, sqlite3_close};
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& file) {
  // Made here so that it is private; without a descriptor, since closing one drops SQLite's locks.
  mknod(file.c_str(), S_IFREG | 0600, 0);
  return std::make_unique<Sqlite>(file);
}

}  // namespace grader
