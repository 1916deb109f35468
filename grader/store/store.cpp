#include "store/store.h"

#include <thread>

#include "core/error.h"
#include "store/schema.h"

namespace grader {

Store::Store(const std::string& url) : url_(url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://")) {
    std::string_view path = url;
    if (path.starts_with("sqlite:")) path.remove_prefix(path.starts_with("sqlite://") ? 9 : 7);
    if (path.empty() || contains(path, "://"))
      throw InputError("the database must be postgresql://..., sqlite:PATH or a path");
    file_ = std::filesystem::absolute(path);
    std::filesystem::create_directories(file_.parent_path());
  }
  // Of two processes that open a new SQLite file together, one is refused instead of made to wait.
  for (int attempt = 1;; ++attempt) {
    try {
      transaction([](Database& database) { migrate(database, schema_migrations()); }, true);
      return;
    } catch (const StoreError&) {
      if (file_.empty() || attempt == 5) throw;
      std::this_thread::sleep_for(Milliseconds(50));
    }
  }
}

std::unique_ptr<Database> Store::connect() const {
  return file_.empty() ? open_postgres(url_) : open_sqlite(file_);
}

void Store::with_connection(const std::function<void(Database&)>& first,
                            const std::function<void(Database&)>& rest) {
  std::unique_ptr<Database> database;
  if (const std::lock_guard lock(mutex_); !idle_.empty()) {
    database = std::move(idle_.back());
    idle_.pop_back();
  }
  try {
    if (database) first(*database);
  } catch (const StoreError&) {
    database.reset();
  }
  if (!database) {
    database = connect();
    first(*database);
  }
  // If this throws, the connection closes, and that rolls back whatever it had begun.
  if (rest) rest(*database);
  const std::lock_guard lock(mutex_);
  idle_.push_back(std::move(database));
}

Table Store::read(const std::string& sql, const Values& values) {
  Table rows;
  with_connection([&](Database& database) { rows = database.query(sql, values); }, nullptr);
  return rows;
}

Table Store::write(const std::string& sql, const Values& values) {
  Table rows;
  transaction([&](Database& database) { rows = database.query(sql, values); });
  return rows;
}

void Store::transaction(const std::function<void(Database&)>& work, bool exclusive) {
  std::unique_lock turn(sqlite_writer_, std::defer_lock);
  if (!file_.empty()) turn.lock();
  with_connection([&](Database& database) { database.begin(exclusive); },
                  [&](Database& database) {
                    work(database);
                    database.query("COMMIT");
                  });
}

std::uint64_t Store::announcements() {
  const std::lock_guard lock(mutex_);
  return announcements_;
}

void Store::await_work(std::uint64_t seen, Milliseconds patience, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  announced_.wait_for(lock, stop, patience, [&] { return announcements_ > seen; });
}

void Store::wake_workers() {
  const std::lock_guard lock(mutex_);
  ++announcements_;
  announced_.notify_all();
}

void Store::listen(const std::stop_token& stop) {
  constexpr Milliseconds kPatience(200);
  std::unique_ptr<Database> database;
  while (!stop.stop_requested()) {
    try {
      if (!database) database = connect();
      if (database->await_announcement(kPatience)) wake_workers();
    } catch (const StoreError&) {
      database.reset();
      std::this_thread::sleep_for(kPatience);
    }
  }
}

}  // namespace grader
