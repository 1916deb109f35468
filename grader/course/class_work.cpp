#include "course/class_work.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/canvas_column.h"
#include "course/commit_choice.h"
#include "course/git_clones.h"
#include "course/import/people_index.h"
#include "course/import/roster.h"
#include "course/import/sheet.h"
#include "course/layout.h"
#include "course/policy/schedule.h"
#include "course/teams.h"
#include "course/times.h"
#include "course/worksheet.h"
#include "intake/download.h"
#include "intake/file_languages.h"
#include "intake/sources.h"
#include "io/archive.h"
#include "io/calendar.h"
#include "io/files.h"
#include "io/text.h"
#include "plugin/importer.h"

namespace grader {
namespace {

class ClassReader {
 public:
  ClassReader(const Assignment& assignment, const ClassFolders& folders, const Registry& registry,
              Gradebook& book)
      : assignment_(assignment), folders_(folders), registry_(registry), book_(book) {}

  ClassWork read() {
    read_hand_ins();
    read_decisions();
    return std::move(work_);
  }

 private:
  void read_hand_ins() {
    const BatchInputs& inputs = assignment_.inputs;

    const bool has_clones = lower(inputs.from) == kGitLayout;
    const fs::path commits = folders_.scratch / "commits";
    const auto unreadable = has_clones
                                ? export_clones(folders_.download, commit_cut_offs(assignment_), commits)
                                : std::map<std::string, std::string>();
    work_.download = read_download(has_clones ? commits : folders_.download,
                                   {folders_.scratch, folders_.out, inputs.encoding}, registry_);
    const Importer importer = choose_importer(work_.download, assignment_, registry_);
    book_.layout = importer.name;
    book_.id_system = importer.id_system;
    work_.hand_ins = collect_hand_ins(
        work_.download, claim_download(work_.download, importer, assignment_, registry_), book_);
    for (HandIn& hand_in : work_.hand_ins) {
      if (unreadable.contains(hand_in.student.id))
        hand_in.obstacle = {Note::Level::blocking, unreadable.at(hand_in.student.id), kSettleByOverride};
    }
    if (inputs.from.empty()) check_detected_layout(importer, assignment_, work_.hand_ins, book_);
    if (work_.hand_ins.empty()) {
      const std::string example = book_.unmatched.empty() ? ""
                                                          : fmt::format("; {}: {}", book_.unmatched[0].path,
                                                                        book_.unmatched[0].reason);
      throw InputError(fmt::format("{}: no student's work was found{}", folders_.download.string(), example));
    }
    read_people(importer);
    std::ranges::stable_sort(work_.hand_ins, natural_less,
                             [](const HandIn& hand_in) -> const std::string& { return hand_in.student.id; });

    const FileLanguages languages(registry_, paths_in(work_.download));
    const auto could_be_work = [&](const Unmatched& file) {
      return is_archive_name(file.path) || languages.of(clean_source_name(file.path, registry_)) != nullptr;
    };
    const auto strays = std::ranges::count_if(book_.unmatched, could_be_work);
    work_.has_strays |= strays > 0 || std::ranges::any_of(work_.hand_ins, &HandIn::is_stranger);
    if (strays > 0) {
      const Unmatched& first = *std::ranges::find_if(book_.unmatched, could_be_work);
      book_.notes.push_back(
          {Note::Level::blocking,
           fmt::format("{} could be someone's work, and went to no student", count_of(strays, "file")),
           fmt::format("{}: {}", first.path, first.reason)});
    }
  }

  void read_people(const Importer& importer) {
    const BatchInputs& inputs = assignment_.inputs;
    if (!inputs.worksheet.empty()) worksheet_ = read_worksheet(inputs.worksheet, inputs.sheet_options());
    // Moodle's worksheet lists the whole class, so it serves as a roster too.
    const std::optional<Sheet> sheet =
        inputs.roster.empty() ? worksheet_ : read_roster_sheet(inputs.roster, inputs.sheet_options());
    const std::vector<RosterEntry> roster = sheet ? people_in(*sheet) : std::vector<RosterEntry>();
    match_canvas_column(sheet, book_);

    std::vector<RosterEntry> known = roster;
    if (worksheet_ && !inputs.roster.empty())
      std::ranges::move(people_in(*worksheet_), std::back_inserter(known));
    Teams teams(inputs.teams.empty() ? known : read_teams(inputs.teams, inputs.sheet_options()));
    teams.set_aside_work(importer, work_.hand_ins);
    if (disown_numbers_of_teams(known, importer, work_.hand_ins)) {
      work_.has_strays = true;
      book_.notes.push_back({Note::Level::blocking,
                             "the work seems to be named after teams, whose members are not known",
                             "give --teams, a CSV with the columns team and id"});
    }
    if (sheet) apply_roster(roster, importer, work_.hand_ins, book_);
    teams.assign_members(importer, work_.hand_ins, book_);
  }

  void read_decisions() {
    PeopleIndex people;
    for (std::size_t i = 0; i < work_.hand_ins.size(); ++i)
      people.add(i, work_.hand_ins[i].ids, work_.hand_ins[i].student.name);
    if (worksheet_) place_in_worksheet(*worksheet_, people, work_.hand_ins, book_);
    assign_times(assignment_, worksheet_, people, work_.hand_ins, book_);
    share_within_teams(work_.hand_ins);
    grant_extensions(assignment_, people, work_.hand_ins, book_);
    // A daemon has already refused what came after the close.
    if (book_.layout != "grader")
      std::ranges::for_each(work_.hand_ins, [&](HandIn& each) { drop_work_after_close(each); });
    work_.overrides = read_overrides(assignment_, registry_, people, work_.hand_ins);
    for (std::size_t i = 0; i < work_.hand_ins.size(); ++i) {
      work_.overrides[i].exceptions.extension = work_.hand_ins[i].extension;
      if (book_.layout == kGitLayout)
        keep_commits_that_count(assignment_, work_.overrides[i].exceptions.waive_late, work_.hand_ins[i]);
    }
  }

  void drop_work_after_close(HandIn& hand_in) const {
    const std::optional<Instant> closes =
        closing_time(assignment_.policy, assignment_.schedule, hand_in.extension);
    if (!closes ||
        std::erase_if(hand_in.attempts, [&](const Attempt& attempt) { return attempt.time > closes; }) == 0)
      return;
    hand_in.sign_of_work.clear();
    hand_in.student.notes.push_back({.text = "work handed in after the close, " +
                                             format_instant(*closes, assignment_.policy.time_zone) +
                                             ", is not graded",
                                     .advice = "to take it, give an extension"});
  }

  const Assignment& assignment_;
  const ClassFolders& folders_;
  const Registry& registry_;
  Gradebook& book_;
  std::optional<Sheet> worksheet_;
  ClassWork work_;
};

}  // namespace

ClassWork read_class(const Assignment& assignment, const ClassFolders& folders, const Registry& registry,
                     Gradebook& book) {
  return ClassReader(assignment, folders, registry, book).read();
}

}  // namespace grader
