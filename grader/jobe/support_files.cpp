#include "jobe/support_files.h"

#include <cstdint>
#include <optional>
#include <string>

#include "core/units.h"
#include "store/database.h"

namespace grader {

void put_support_file(Store& store, std::int64_t user, const std::string& name, const std::string& bytes,
                      std::int64_t max_total) {
  constexpr std::int64_t kSpaceOfARow = 4 * kKiB;
  const auto put = [&](Database& database) {
    database.query("DELETE FROM support_files WHERE user_id = ? AND name = ?", {user, name});
    database.query("INSERT INTO support_files (user_id, name, size, data) VALUES (?, ?, ?, ?)",
                   {user, name, std::ssize(bytes), Bytes{bytes}});
    database.query(
        "DELETE FROM support_files WHERE id IN (SELECT id FROM (SELECT id, sum(size + ?) OVER (ORDER BY id "
        "DESC) AS total "
        "FROM support_files WHERE user_id = ?) newest WHERE total > ?)",
        {kSpaceOfARow, user, max_total});
  };
  store.transaction(put, true);
}

std::optional<std::int64_t> support_file_size(Store& store, std::int64_t user, const std::string& name) {
  const Rows rows = store.read("SELECT size FROM support_files WHERE user_id = ? AND name = ?", {user, name});
  return rows.empty() ? std::nullopt : std::optional(rows[0].integer("size"));
}

std::optional<std::string> support_file(Store& store, std::int64_t user, const std::string& name) {
  const Rows rows = store.read("SELECT data FROM support_files WHERE user_id = ? AND name = ?", {user, name});
  return rows.empty() ? std::nullopt : std::optional(rows[0].text("data"));
}

}  // namespace grader
