#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>

#include "store/database.h"

namespace grader {

/// A pool of connections to one database, whose schema is current. Thread-safe. After a failure it
/// connects anew, so it outlives a restart of the database. The other files here hold the queries.
class Store {
 public:
  /// `url` is postgresql://..., sqlite:PATH or a path. Creates or migrates the schema. Throws InputError
  /// if the database is from a newer grader.
  explicit Store(const std::string& url);

  /// Empty for PostgreSQL.
  const std::filesystem::path& file() const { return file_; }

  Table read(const std::string& sql, const Values& values = {});
  /// One statement, as a transaction.
  Table write(const std::string& sql, const Values& values = {});
  /// Durable once it returns, and without effect if `work` throws.
  void transaction(const std::function<void(Database&)>& work, bool exclusive = false);

  /// Counts the times that work was announced, in this process or, once `listen` runs, in another.
  std::uint64_t announcements();
  /// Returns once that count has passed `seen`, or after `patience`.
  void await_work(std::uint64_t seen, Milliseconds patience, const std::stop_token& stop);
  void wake_workers();
  /// Passes other processes' announcements on, until stopped.
  void listen(const std::stop_token& stop);

 private:
  std::unique_ptr<Database> connect() const;
  /// Runs `first` on a pooled connection, or on a fresh one if that has gone stale, and then `rest`.
  void with_connection(const std::function<void(Database&)>& first,
                       const std::function<void(Database&)>& rest);

  std::string url_;
  std::filesystem::path file_;
  /// SQLite has one writer, and its own way of waiting for the turn is to sleep.
  std::mutex sqlite_writer_;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Database>> idle_;
  std::condition_variable_any announced_;
  std::uint64_t announcements_ = 0;
};

}  // namespace grader
