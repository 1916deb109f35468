// Reading and editing a course's folder.
#include <algorithm>

#include "core/error.h"
#include "io/hash.h"
#include "io/text.h"
#include "records/course_edits.h"
#include "records/problem_listing.h"
#include "server/course_folder_access.h"
#include "server/routes.h"

namespace grader {

namespace {

constexpr std::int64_t kVersionsPerPage = 100;

std::string file_in_path(const Call& call) {
  require_plain_path(call.path.at("path"));
  return call.path.at("path");
}

std::string entity_tag(const std::string& hash) {
  return '"' + hash + '"';
}

/// `replaces_all` also takes back a course that was pushed.
CourseVersion next_version(const Call& call, const std::string& note, bool replaces_all = false) {
  const StoredCourse& course = call.scope.served.stored;
  if (!why_read_only(course).empty() && !(replaces_all && course.folder.empty()))
    throw HttpError(409, why_read_only(course));
  return {.course = course.id, .author = call.user.name, .note = note, .publishes = true};
}

Response reply_to_edit(const Call& call, const CourseVersion& version,
                       const std::function<void(CourseFiles&)>& change, int status = 200) {
  return json_reply({{"version", edit_course(call.service.store, version, change)}}, status);
}

void require_preconditions(const Call& call, const CourseFiles& files, const std::string& path) {
  const auto matches = [&](const std::string& tags) {
    return files.contains(path) && (trim(tags) == "*" || contains(tags, files.at(path).hash));
  };
  const std::string wanted = call.request.header("if-match");
  if ((!wanted.empty() && !matches(wanted)) || matches(call.request.header("if-none-match")))
    throw HttpError(412, path + " has been changed since you read it, so nothing was saved");
}

Json version_json(const CourseVersion& version) {
  Json json{{"number", version.number},
            {"author", version.author},
            {"note", version.note},
            {"time", format_utc(version.time)},
            {"state", version.state}};
  json.update(version.result);
  json.erase("problems");
  return json;
}

/// One of the changes of an edit, with its files stored already.
struct StoredChange {
  std::string path;
  std::optional<std::string> seen;
  /// Whether all that is under the path goes first.
  bool is_folder = false;
  CourseFiles files;

  void apply_to(CourseFiles& folder) const {
    const auto is_replaced = [&](const auto& file) {
      return file.first == path || (is_folder && (path.empty() || file.first.starts_with(path + "/")));
    };
    if (seen) require_unchanged(folder, path, *seen);
    if (seen == "" && std::ranges::any_of(folder, is_replaced))
      throw CourseHasChanged(path + " exists already, so nothing was saved");
    std::erase_if(folder, is_replaced);
    folder.insert(files.begin(), files.end());
  }
};

StoredChange stored_change(const Call& call, const Json& json) {
  const std::string& course = call.scope.course().id;
  StoredChange change{.path = composed(text_at(json, "path")), .is_folder = json.contains("archive")};
  if (json.contains("seen")) change.seen = text_at(json, "seen");
  if (!change.is_folder || !change.path.empty()) require_plain_path(change.path);
  CourseSource source;
  if (change.is_folder) source = source_in_archive(bytes_in_base64(json["archive"]), call.service.scratch);
  if (change.path.empty()) source = adopted(source, {.id = course, .teacher = call.user.name});
  if (!change.is_folder && member_at(json, "remove") != true)
    source.replace(change.path, member_at(json, "text").is_string()
                                    ? text_at(json, "text")
                                    : bytes_in_base64(member_at(json, "base64")));
  for (const auto& [path, file] : keep_files(call.service.store, course, source))
    change.files[change.is_folder && !change.path.empty() ? change.path + "/" + path : path] = file;
  change.is_folder |= member_at(json, "remove") == true;
  return change;
}

}  // namespace

Response get_course_file(const Call& call) {
  const std::string path = file_in_path(call);
  const CourseSource source =
      folder_of(call, call.scope.served.stored, whole_number(call.parameter("version")).value_or(0));
  if (!source.files.contains(path)) throw HttpError(404, "the course has no such file");
  std::string bytes = source.read(path);
  const std::string tag = entity_tag(hash_of(bytes));
  Response response = untrusted_file(fs::path(path).filename(), std::move(bytes));
  response.headers.emplace_back("ETag", tag);
  return response;
}

Response put_course_file(const Call& call) {
  const std::string path = file_in_path(call);
  const CourseVersion version = next_version(call, "Save " + path);
  CourseSource source;
  source.replace(path, call.request.body);
  const CourseFile file = keep_files(call.service.store, version.course, source).at(path);
  Response response = reply_to_edit(call, version, [&](CourseFiles& files) {
    require_preconditions(call, files, path);
    files[path] = file;
  });
  response.headers.emplace_back("ETag", entity_tag(file.hash));
  return response;
}

Response delete_course_file(const Call& call) {
  const std::string path = file_in_path(call);
  return reply_to_edit(call, next_version(call, "Remove " + path), [&](CourseFiles& files) {
    require_preconditions(call, files, path);
    if (files.erase(path) == 0) throw HttpError(404, "the course has no such file");
  });
}

Response get_course_source(const Call& call) {
  return zip_reply(call, call.scope.course().id + ".zip", "");
}

Response get_course_folder(const Call& call) {
  Store& store = call.service.store;
  const StoredCourse& course = call.scope.served.stored;
  const std::int64_t latest = course.folder.empty() ? latest_version(store, course.id) : 0;
  const std::optional<CourseVersion> version = find_version(store, course.id, latest);
  const CourseFiles files = folder_of(call, course, latest).files;
  Json json{{"read_only", text_or_null(why_read_only(course))},
            {"published", course.published},
            {"latest", version ? version_json(*version) : Json()},
            {"files", Json::array()},
            {"unpublished", Json::array()}};
  json["problems"] = Json::array();
  for (const CourseVersion& each : list_versions(store, course.id, latest + 1, 10)) {
    if (json["problems"].empty()) json["problems"] = each.result.value("problems", Json::array());
  }
  CourseFiles published = version ? files_in_version(store, course.id, course.published) : files;
  for (const auto& [path, file] : files) {
    json["files"].push_back({{"path", path}, {"size", file.size}, {"hash", file.hash}});
    if (!published.contains(path) || published[path] != file) json["unpublished"].push_back(path);
    published.erase(path);
  }
  for (const auto& [path, file] : published) json["unpublished"].push_back(path);
  return json_reply(json);
}

Response get_versions(const Call& call) {
  Store& store = call.service.store;
  const std::string& course = call.scope.course().id;
  Json versions = Json::array();
  if (const std::optional<std::string> problem = call.optional_parameter("problem")) {
    if (const std::optional<CourseVersion> last = last_verification(store, course, *problem))
      versions.push_back(version_json(*last));
  } else {
    for (const CourseVersion& version : list_versions(
             store, course, whole_number(call.parameter("before")).value_or(INT64_MAX), kVersionsPerPage))
      versions.push_back(version_json(version));
  }
  return json_reply({{"versions", versions}});
}

Response post_version(const Call& call) {
  Store& store = call.service.store;
  const Json body = call.json_body(kMaxKeysOfATeachersJson);
  const Json& listed = member_at(body, "changes");
  const Json& restore = member_at(body, "restore");
  if (!listed.is_null() && !listed.is_array()) throw InputError("changes: expected a list");
  const bool replaces_all = !restore.is_null() || (listed.size() == 1 && text_at(listed[0], "path").empty());
  CourseVersion version = next_version(call, text_at(body, "note"), replaces_all);
  version.publishes = member_at(body, "publish") == true;
  version.problem = composed(text_at(body, "problem"));
  version.regenerates = member_at(body, "regenerate") == true;
  version.new_tests = member_at(body, "new_tests");
  if (version.regenerates || !version.problem.empty()) require_plain_path(version.problem);
  std::vector<StoredChange> changes;
  if (!restore.is_null()) {
    if (!restore.is_number_integer() || !find_version(store, version.course, restore))
      throw InputError("restore: expected the number of a version");
    changes.push_back({.is_folder = true, .files = files_in_version(store, version.course, restore)});
  }
  std::optional<CourseFiles> seen;
  if (const Json& latest = member_at(body, "latest"); latest.is_number_integer())
    seen = files_in_version(store, version.course, latest);
  for (const Json& change : listed) changes.push_back(stored_change(call, change));
  const auto apply = [&](CourseFiles& files) {
    if (seen && seen != files)
      throw CourseHasChanged("a colleague has saved since you looked, so nothing was changed");
    for (const StoredChange& change : changes) change.apply_to(files);
  };
  return reply_to_edit(call, version, apply, 201);
}

Response get_version_preview(const Call& call) {
  return json_reply(preview_of_version(call.service.store, call.scope.course().id, call.numeric_id()));
}

Response post_version_publish(const Call& call) {
  const std::string course = next_version(call, "", true).course;
  publish_version(call.service.store, course, call.numeric_id(), call.user.name);
  return json_reply(Json::object());
}

Response post_markdown(const Call& call) {
  return json_reply({{"html", html_of(printable(text_at(call.json_body(), "markdown")))}});
}

}  // namespace grader
