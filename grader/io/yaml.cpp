#include "io/yaml.h"

#include <fmt/core.h>

#include <cmath>
#include <optional>

#include "core/error.h"
#include "io/fence.h"
#include "io/files.h"
#include "io/text.h"
#include "io/yaml_parser.h"

namespace grader {
namespace {

constexpr std::int64_t kMaxYamlBytes = 256 * kKiB;
using Kind = YamlNode::Kind;

}  // namespace

Yaml Yaml::load(const fs::path& file, const Rewrite& rewrite) {
  const std::string text = read_text(file, kMaxYamlBytes);
  int line_number = 0;
  for (const std::string& line : split(text, '\n')) {
    ++line_number;
    if (!is_utf8(line) || line.find('\0') != std::string::npos) {
      throw InputError(
          fmt::format("{}:{}: this is not UTF-8 text; save the file as UTF-8", file.string(), line_number));
    }
  }
  return {file, parse_yaml(rewrite ? rewrite(text) : text, file.string()), "", 1};
}

Yaml Yaml::parse(const std::string& text, const fs::path& name) {
  return {name, parse_yaml(text, name.string()), "", 1};
}

Yaml Yaml::load_if_present(const fs::path& file, const Rewrite& rewrite) {
  return fs::exists(file) ? load(file, rewrite) : Yaml(file, nullptr, "", 1);
}

Yaml::operator bool() const {
  return node_ && node_->kind != Kind::nothing;
}

bool Yaml::is_mapping() const {
  return node_ && node_->kind == Kind::mapping;
}

bool Yaml::is_list() const {
  return node_ && node_->kind == Kind::list;
}

Yaml Yaml::child(const std::string& key, std::shared_ptr<const YamlNode> node, int line) const {
  return {file_, std::move(node), key_.empty() ? key : key_ + "." + key, line};
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
  if (!*this) return {};
  if (!is_mapping()) expected("lines of the form 'key: value', with a space after the colon");
  std::vector<std::pair<std::string, Yaml>> result;
  for (std::size_t i = 0; i < node_->children.size(); i += 2) {
    const YamlNode& key = *node_->children[i];
    result.emplace_back(composed(key.text), child(excerpt(key.text), node_->children[i + 1], key.line));
  }
  return result;
}

Yaml Yaml::operator[](const std::string& key) const {
  for (auto& [name, value] : entries()) {
    if (name == key) return std::move(value);
  }
  return absent(key);
}

void Yaml::allow_keys(std::string_view keys) const {
  const Strings known = split_words(keys);
  for (const auto& [name, value] : entries()) {
    if (!contains(known, name)) value.fail("unknown key; " + suggest(name, known));
  }
}

void Yaml::require_version(int newest) const {
  if (*this && integer(1, 1'000'000) > newest) {
    fail(fmt::format("this needs a newer grader; this one reads up to version {}", newest));
  }
}

std::string Yaml::text() const {
  if (!node_ || node_->kind != Kind::scalar) expected("text");
  return composed(node_->text);
}

std::string Yaml::choice(std::string_view choices) const {
  const Strings known = split_words(choices);
  if (!node_ || node_->kind != Kind::scalar) expected("one of " + join(known, ", "));
  for (const std::string& each : known) {
    if (lower(each) == lower(node_->text)) return each;
  }
  fail(fmt::format("unknown value '{}'; {}", excerpt(node_->text), suggest(node_->text, known)));
}

bool Yaml::boolean_or(bool fallback) const {
  if (!*this) return fallback;
  const std::string word = lower(node_->text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  expected("true or false");
}

double Yaml::number(double min, double max) const {
  const std::optional<double> value = parse_number(*this ? node_->text : "");
  if (!value || *value < min || *value > max) expected(fmt::format("a number from {} to {}", min, max));
  return *value;
}

int Yaml::integer(int min, int max) const {
  const std::optional<double> value = parse_number(*this ? node_->text : "");
  if (!value || *value < min || *value > max || *value != std::floor(*value)) {
    expected(fmt::format("a whole number from {} to {}", min, max));
  }
  return static_cast<int>(*value);
}

Milliseconds Yaml::duration(Milliseconds min, Milliseconds max) const {
  const std::optional<Milliseconds> value = parse_duration(*this ? node_->text : "");
  if (!value) expected("a time with its unit, such as 2s or 500ms");
  if (*value < min || *value > max) {
    expected(fmt::format("a time from {} to {}", format_duration(min), format_duration(max)));
  }
  return *value;
}

std::int64_t Yaml::size(std::int64_t min, std::int64_t max) const {
  const std::optional<std::int64_t> value = parse_size(*this ? node_->text : "");
  if (!value) expected("a size with its unit, such as 256MiB");
  if (*value < min || *value > max)
    expected(fmt::format("a size from {} to {}", format_size(min), format_size(max)));
  return *value;
}

fs::path Yaml::path() const {
  return fs::weakly_canonical(path_as_named());
}

fs::path Yaml::path_as_named() const {
  fs::path named = fs::absolute(file_).parent_path() / text();
  try {
    Fence::require_within(named);
  } catch (const InputError& error) {
    fail(error.what());
  }
  return named;
}

std::vector<Yaml> Yaml::items() const {
  if (!*this) return {};
  if (is_mapping()) expected("a list, with '- ' before each item");
  if (node_->kind == Kind::scalar) return {*this};
  std::vector<Yaml> result;
  for (const auto& item : node_->children) {
    result.push_back({file_, item, fmt::format("{}[{}]", key_, result.size() + 1), item->line});
  }
  return result;
}

Strings Yaml::texts() const {
  Strings result;
  for (const Yaml& item : items()) result.push_back(item.text());
  return result;
}

void Yaml::fail(const std::string& message) const {
  throw InputError(
      fmt::format("{}:{}: {}{}", file_.string(), line_, key_.empty() ? "" : key_ + ": ", message));
}

void Yaml::expected(const std::string& what) const {
  if (!*this) fail("missing; expected " + what);
  const char* compound = is_mapping() ? "a mapping" : "a list";
  fail(fmt::format("expected {}, found {}", what,
                   node_->kind == Kind::scalar ? "'" + excerpt(node_->text) + "'" : compound));
}

Yaml Yaml::load_export(const fs::path& file, const std::string& shown_name, std::int64_t max_bytes) {
  return {shown_name, parse_yaml(read_text(file, max_bytes), shown_name), "", 1};
}

}  // namespace grader
