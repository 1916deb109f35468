#include "store/upload_pieces.h"

#include "store/database.h"

namespace grader {

void add_piece(Store& store, std::int64_t user, std::int64_t number, std::string_view bytes) {
  store.transaction([&](Database& database) {
    database.query("DELETE FROM pieces WHERE user_id = ? AND number >= ?", {user, number});
    database.query("INSERT INTO pieces VALUES (?, ?, ?)", {user, number, Bytes{bytes}});
  });
}

void take_pieces(Store& store, std::int64_t user, const std::function<void(const std::string&)>& take) {
  for (std::int64_t number = 0;; ++number) {
    const Rows rows = store.read("SELECT data FROM pieces WHERE user_id = ? AND number = ?", {user, number});
    if (rows.empty()) break;
    take(rows[0].text("data"));
  }
  store.write("DELETE FROM pieces WHERE user_id = ?", {user});
}

}  // namespace grader
