#include "server/upload.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/error.h"
#include "core/units.h"
#include "io/hash.h"
#include "io/json.h"
#include "io/text.h"
#include "server/http.h"

namespace grader {
namespace {

constexpr const char* kUsage =
    R"(the parameter 'filename' is needed, or else a body like {"files": [{"name": "a.c", "text": "..."}]})";

std::vector<SourceFile> files_in_json(const std::string& body) {
  std::vector<SourceFile> files;
  try {
    const Json document = parse_json(body);
    for (const Json& file : document.at("files")) {
      const std::string name = printable(file.at("name").get<std::string>());
      const std::optional<std::string> bytes = file.contains("base64")
                                                   ? from_base64(file["base64"].get<std::string>())
                                                   : file.at("text").get<std::string>();
      if (!bytes) throw HttpError(400, excerpt(name) + ": its content is not base64");
      files.push_back({name, *bytes});
    }
  } catch (const HttpError&) {
    throw;
  } catch (const std::exception&) {
    throw InputError(kUsage);
  }
  return files;
}

/// One file is the whole body. Several follow each other in it, and each has its size.
std::vector<SourceFile> files_in_a_row(std::string_view rest, const Strings& names, Strings sizes) {
  if (names[0].empty()) throw InputError(kUsage);
  if (names.size() == 1 && sizes.empty()) sizes = {std::to_string(rest.size())};
  std::vector<SourceFile> files;
  for (std::size_t i = 0; i < std::min(names.size(), sizes.size()); ++i) {
    const auto size = static_cast<std::size_t>(whole_number(sizes[i]).value_or(-1));
    if (size > rest.size()) break;
    files.push_back({names[i], std::string(rest.substr(0, size))});
    rest.remove_prefix(size);
  }
  if (files.size() != names.size() || !rest.empty())
    throw InputError("each 'filename' needs a 'size', and the sizes must add up to the body's");
  return files;
}

}  // namespace

std::vector<SourceFile> files_in_upload(const std::string& body, const Strings& names, Strings sizes) {
  return names.empty() ? files_in_json(body) : files_in_a_row(body, names, std::move(sizes));
}

std::vector<SourceFile> uploaded_files(const std::string& body, const Strings& names, Strings sizes,
                                       std::int64_t max_bytes) {
  std::vector<SourceFile> files = files_in_upload(body, names, std::move(sizes));
  std::int64_t bytes = 0;
  for (const SourceFile& file : files) bytes += std::ssize(file.text);
  if (bytes > max_bytes) throw HttpError(413, "the submission has " + format_excess(bytes, max_bytes));
  return files;
}

}  // namespace grader
