#include "course/roster/people_index.h"

#include <algorithm>

#include "io/text.h"

namespace grader {
namespace {

std::string loosened(const std::string& id) {
  std::string loose = lower(id.substr(0, id.find('@', 1)));
  return loose.erase(0, std::min(loose.find_first_not_of('0'), loose.size() - 1));
}

template <typename Index>
std::optional<std::size_t> only_one(const Index& index, const std::string& key) {
  const auto found = index.find(key);
  if (key.empty() || found == index.end() || found->second.size() != 1) return std::nullopt;
  return *found->second.begin();
}

}  // namespace

void PeopleIndex::add(std::size_t person, const Strings& ids, const std::string& name) {
  for (const std::string& id : ids) {
    exact_ids_[id].insert(person);
    loose_ids_[loosened(id)].insert(person);
  }
  // Each rotation of the words, since the family name may come first or last.
  Strings words = split_words(replace_all(name, ",", " "));
  for (std::size_t turn = 0; turn < std::min<std::size_t>(words.size(), 8); ++turn) {
    names_[letters_and_digits(join(words, ""))].insert(person);
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
}

std::optional<std::size_t> PeopleIndex::by_id(const std::string& id) const {
  return exact_ids_.contains(id) ? only_one(exact_ids_, id) : only_one(loose_ids_, loosened(id));
}

std::optional<std::size_t> PeopleIndex::by_name(const std::string& name) const {
  return only_one(names_, letters_and_digits(name));
}

std::optional<std::size_t> PeopleIndex::by_any_id(const Strings& ids) const {
  for (const std::string& id : ids) {
    if (const std::optional<std::size_t> person = by_id(id)) return person;
  }
  return std::nullopt;
}

std::optional<std::size_t> PeopleIndex::find(const Strings& ids, const std::string& name) const {
  if (const std::optional<std::size_t> person = by_any_id(ids)) return person;
  return by_name(name.empty() && !ids.empty() ? ids[0] : name);
}

bool resembles(const std::string& download_name, const std::string& roster_name) {
  PeopleIndex person;
  person.add(0, {}, roster_name);
  return person.by_name(download_name) ||
         std::ranges::any_of(split_words(roster_name), [&](const std::string& word) {
           const std::string letters = letters_and_digits(word);
           return letters.size() > 2 && contains(letters_and_digits(download_name), letters);
         });
}

}  // namespace grader
