#include "store/lti_links.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/member.h"
#include "core/units.h"
#include "io/text.h"
#include "store/courses.h"
#include "store/database.h"
#include "store/members.h"
#include "store/users.h"

namespace grader {

namespace {

constexpr const char* kContextColumns =
    "x.issuer, x.client_id, x.context, x.course, x.roster_url, x.line_items_url, x.id, x.error";

LtiContext context_in(const Row& row) {
  return {row.text("issuer"),     row.text("client_id"),      row.text("context"), row.text("course"),
          row.text("roster_url"), row.text("line_items_url"), row.integer("id"),   row.text("error")};
}

std::vector<LtiContext> contexts_where(Store& store, const std::string& condition, const Values& values) {
  std::vector<LtiContext> contexts;
  for (const Row& row : store.read(
           fmt::format("SELECT {} FROM lti_contexts x WHERE {} ORDER BY id", kContextColumns, condition),
           values))
    contexts.push_back(context_in(row));
  return contexts;
}

std::vector<LineItem> line_items_where(Store& store, const std::string& condition, const Values& values) {
  std::vector<LineItem> items;
  for (const Row& row : store.read(
           fmt::format("SELECT {}, i.id AS item, i.url, i.assignment, i.failures, i.error AS item_error, "
                       "c.revision - i.revision AS behind FROM line_items i "
                       "JOIN lti_contexts x ON x.id = i.context JOIN courses c ON "
                       "c.id = x.course WHERE {} ORDER BY i.id",
                       kContextColumns, condition),
           values))
    items.push_back({row.integer("item"), context_in(row), row.text("url"), row.text("assignment"),
                     row.integer("failures"), row.text("item_error"),
                     !row.flag("behind") && row.text("item_error").empty()});
  return items;
}

/// An idle daemon only reads.
std::optional<std::int64_t> claim_due_row(Store& store, const std::string& table,
                                          const std::string& first_due, Milliseconds lease) {
  const Rows due = store.read(first_due);
  if (due.empty()) return std::nullopt;
  const Rows claimed =
      store.write("UPDATE " + table + " SET due_at = {now} + ? WHERE id = ? AND due_at <= {now} RETURNING id",
                  {lease.count(), due[0].integer("id")});
  return claimed.empty() ? std::nullopt : std::optional(claimed[0].integer("id"));
}

}  // namespace

std::optional<LtiContext> find_lti_context(Store& store, const LtiContext& like) {
  const auto found = contexts_where(store, "issuer = ? AND client_id = ? AND context = ?",
                                    {like.issuer, like.client_id, like.context});
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<LtiContext> lti_contexts_of(Store& store, const std::string& course) {
  return contexts_where(store, "course = ?", {course});
}

LtiContext link_lti_context(Store& store, const LtiContext& context) {
  store.write(
      "INSERT INTO lti_contexts (issuer, client_id, context, course, roster_url, line_items_url) VALUES (?, "
      "?, ?, ?, ?, ?) "
      "ON CONFLICT (issuer, client_id, context) DO UPDATE SET due_at = 0, "
      "roster_url = coalesce(NULLIF(excluded.roster_url, ''), lti_contexts.roster_url), "
      "line_items_url = coalesce(NULLIF(excluded.line_items_url, ''), lti_contexts.line_items_url)",
      {context.issuer, context.client_id, context.context, context.course, context.roster_url,
       context.line_items_url});
  return find_lti_context(store, context).value();
}

void unlink_lti_context(Store& store, const LtiContext& context) {
  const auto unlink = [&](Database& database) {
    touch_course(database, context.course);
    import_members(database, context.course, std::to_string(context.id), {});
    database.query(
        "DELETE FROM returned_grades WHERE line_item IN (SELECT id FROM line_items WHERE context = ?)",
        {context.id});
    database.query("DELETE FROM line_items WHERE context = ?", {context.id});
    database.query("DELETE FROM lti_learners WHERE context = ?", {context.id});
    database.query("DELETE FROM lti_contexts WHERE id = ?", {context.id});
  };
  store.transaction(unlink, true);
}

void remove_line_item(Store& store, std::int64_t id) {
  store.transaction([&](Database& database) {
    database.query("DELETE FROM returned_grades WHERE line_item = ?", {id});
    database.query("DELETE FROM line_items WHERE id = ?", {id});
  });
}

void add_lti_learners(Store& store, const LtiContext& context,
                      const std::vector<std::pair<Member, std::string>>& learners, bool is_whole) {
  const std::string origin = std::to_string(context.id);
  const auto add = [&](Database& database) {
    if (is_whole) {
      import_members(database, context.course, origin, {});
      database.query("DELETE FROM lti_learners WHERE context = ?", {context.id});
    }
    for (const auto& [member, subject] : learners) {
      add_member(database, context.course, origin, member);
      database.query(
          "INSERT INTO lti_learners VALUES (?, ?, ?) ON CONFLICT (context, user_id) DO UPDATE SET subject = "
          "excluded.subject",
          {context.id, ensure_user(database, member.name, ""), printable(subject)});
    }
    touch_course(database, context.course);
  };
  store.transaction(add, true);
}

std::map<std::int64_t, std::string> lti_learners_of(Store& store, std::int64_t context) {
  std::map<std::int64_t, std::string> subjects;
  for (const Row& row : store.read("SELECT user_id, subject FROM lti_learners WHERE context = ?", {context}))
    subjects[row.integer("user_id")] = row.text("subject");
  return subjects;
}

void add_line_item(Store& store, std::int64_t context, const std::string& url,
                   const std::string& assignment) {
  store.write(
      "INSERT INTO line_items (context, url, assignment) VALUES (?, ?, ?) ON CONFLICT (context, url) DO "
      "UPDATE SET "
      "assignment = excluded.assignment, revision = 0 WHERE line_items.assignment <> excluded.assignment",
      {context, printable(url), assignment});
}

std::vector<LineItem> line_items_of(Store& store, const std::string& course) {
  return line_items_where(store, "x.course = ?", {course});
}

std::optional<LtiContext> claim_roster(Store& store, Milliseconds lease) {
  const std::optional<std::int64_t> id = claim_due_row(
      store, "lti_contexts",
      "SELECT x.id FROM lti_contexts x JOIN courses c ON c.id = x.course WHERE c.listed = 1 AND "
      "x.due_at <= {now} ORDER BY x.due_at LIMIT 1",
      lease);
  return id ? std::optional(contexts_where(store, "id = ?", {*id}).at(0)) : std::nullopt;
}

void postpone_roster(Store& store, std::int64_t context, Milliseconds delay, const std::string& error) {
  // One that was asked for again meanwhile stays due.
  store.write(
      "UPDATE lti_contexts SET due_at = CASE WHEN due_at = 0 THEN 0 ELSE {now} + ? END, error = ? WHERE id = "
      "?",
      {delay.count(), printable(error), context});
}

std::optional<LineItem> claim_line_item(Store& store, Milliseconds lease) {
  const std::optional<std::int64_t> id = claim_due_row(
      store, "line_items",
      "SELECT i.id FROM line_items i JOIN lti_contexts x ON x.id = i.context JOIN courses c ON c.id = "
      "x.course "
      "WHERE c.listed = 1 AND (i.revision <> c.revision OR i.retry_at BETWEEN 1 AND {now}) AND i.due_at <= "
      "{now} ORDER BY i.due_at LIMIT 1",
      lease);
  return id ? std::optional(line_items_where(store, "i.id = ?", {*id}).at(0)) : std::nullopt;
}

void postpone_line_item(Store& store, std::int64_t id, Milliseconds delay,
                        std::optional<std::int64_t> revision, const std::string& error,
                        Milliseconds retry_delay) {
  store.write(
      fmt::format("UPDATE line_items SET due_at = {{now}} + ?, revision = ?, {}, error = ? WHERE id = ?",
                  error.empty()
                      ? "failures = 0, retry_at = 0"
                      : fmt::format("failures = failures + 1, retry_at = {{now}} + {}", retry_delay.count())),
      {delay.count(), revision.value_or(0), printable(error), id});
}

std::map<std::int64_t, std::string> returned_grades(Store& store, std::int64_t line_item) {
  std::map<std::int64_t, std::string> grades;
  for (const Row& row :
       store.read("SELECT user_id, grade FROM returned_grades WHERE line_item = ?", {line_item}))
    grades[row.integer("user_id")] = row.text("grade");
  return grades;
}

void record_returned_grade(Store& store, std::int64_t line_item, std::int64_t user, const std::string& grade,
                           Milliseconds lease) {
  store.transaction([&](Database& database) {
    database.query(
        "INSERT INTO returned_grades VALUES (?, ?, ?) ON CONFLICT (line_item, user_id) DO UPDATE SET grade = "
        "excluded.grade",
        {line_item, user, grade});
    database.query("UPDATE line_items SET due_at = {now} + ? WHERE id = ?", {lease.count(), line_item});
  });
}

}  // namespace grader
