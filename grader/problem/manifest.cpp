#include "problem/manifest.h"

#include "core/error.h"
#include "core/units.h"
#include "io/files.h"
#include "io/json.h"

namespace grader {
namespace {

constexpr int kVersion = 1;

/// Hashes name files in the state folder, so nothing else may pass for one.
std::string hash_in(const Json& value) {
  std::string hash = value;
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    throw std::invalid_argument("not a hash");
  }
  return hash;
}

}  // namespace

std::optional<Manifest> read_manifest(const fs::path& testdata) {
  const fs::path file = testdata / kManifestName;
  if (!fs::exists(file)) return std::nullopt;
  const std::string text = read_text(file, 16 * kMiB);
  try {
    const Json json = parse_json(text, kMaxKeysOfATeachersJson);
    if (json.at("version").get<int>() > kVersion)
      throw InputError(file.string() + ": this needs a newer grader");
    Manifest manifest{.reference = json.at("reference"), .generator = json.at("generator")};
    for (const auto& [name, test] : json.at("tests").items()) {
      Manifest::Test& entry = manifest.tests[name] = {hash_in(test.at("input")), hash_in(test.at("answer"))};
      if (test.contains("arguments")) entry.arguments = split_words(test.at("arguments").get<std::string>());
    }
    return manifest;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    throw InputError(file.string() + ": the manifest is damaged; delete it and run `grader regen`");
  }
}

std::string manifest_text(const Manifest& manifest) {
  Json tests = Json::object();
  for (const auto& [name, test] : manifest.tests) {
    tests[name] = {{"input", test.input}, {"answer", test.answer}};
    if (test.arguments) tests[name]["arguments"] = join(*test.arguments, " ");
  }
  return json_text({{"version", kVersion},
                    {"reference", manifest.reference},
                    {"generator", manifest.generator},
                    {"tests", tests}});
}

}  // namespace grader
