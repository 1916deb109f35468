#include "course/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "core/error.h"
#include "core/strings.h"
#include "core/units.h"
#include "course/analysis/similar_pairs.h"
#include "course/canvas_column.h"
#include "course/commit_choice.h"
#include "course/explaining.h"
#include "course/git_clones.h"
#include "course/hand_ins.h"
#include "course/import/download.h"
#include "course/import/people_index.h"
#include "course/import/roster.h"
#include "course/import/sheet.h"
#include "course/layout.h"
#include "course/marking.h"
#include "course/marking_plan.h"
#include "course/overrides.h"
#include "course/policy/policy.h"
#include "course/policy/schedule.h"
#include "course/teams.h"
#include "course/times.h"
#include "course/worksheet.h"
#include "io/archive.h"
#include "io/calendar.h"
#include "io/files.h"
#include "io/parallel.h"
#include "io/text.h"
#include "judge/reading_choice.h"
#include "plugin/file_languages.h"
#include "plugin/importer.h"
#include "plugin/sources.h"
#include "problem/descriptor.h"

namespace grader {
namespace {

Gradebook blank_gradebook(const Assignment& assignment) {
  Gradebook book{.title = assignment.title,
                 .encoding = assignment.inputs.encoding,
                 .canvas_column = assignment.canvas_column,
                 .max_score = assignment.policy.max_score(),
                 .rubric = assignment.policy.rubric};
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const Descriptor& problem = assignment.problems[i].descriptor;
    book.problems.push_back({printable(problem.id), problem.title, assignment.policy.weights[i]});
  }
  return book;
}

/// The class, from the download to the marks.
class ClassRun {
 public:
  ClassRun(const Assignment& assignment, const BatchOptions& options, const Registry& registry)
      : assignment_(assignment),
        options_(options),
        registry_(registry),
        batch_{blank_gradebook(assignment)} {}

  Batch run() {
    read_class();
    read_decisions();
    for (std::size_t i = 0; i < hand_ins_.size(); ++i)
      markings_.push_back(plan_marking(hand_ins_[i], overrides_[i], assignment_, registry_));
    judge_all();
    mark_all();
    explain_class(assignment_, registry_,
                  {options_.explainer ? &*options_.explainer : nullptr, options_.threads, options_.progress},
                  batch_.book);
    find_similar();
    note_what_fails_everyone();
    return std::move(batch_);
  }

 private:
  void read_class() {
    const BatchInputs& inputs = assignment_.inputs;
    Gradebook& book = batch_.book;

    const bool has_clones = lower(inputs.from) == kGitLayout;
    const fs::path commits = options_.scratch / "commits";
    const auto unreadable = has_clones
                                ? export_clones(options_.download, commit_cut_offs(assignment_), commits)
                                : std::map<std::string, std::string>();
    download_ = read_download(has_clones ? commits : options_.download,
                              {options_.scratch, options_.out, inputs.encoding}, registry_);
    const Importer importer = choose_importer(download_, assignment_, registry_);
    book.layout = importer.name;
    book.id_system = importer.id_system;
    hand_ins_ =
        collect_hand_ins(download_, claim_download(download_, importer, assignment_, registry_), book);
    for (HandIn& hand_in : hand_ins_) {
      if (unreadable.contains(hand_in.student.id))
        hand_in.obstacle = {Note::Level::blocking, unreadable.at(hand_in.student.id), kSettleByOverride};
    }
    if (inputs.from.empty()) check_detected_layout(importer, assignment_, hand_ins_, book);
    if (hand_ins_.empty()) {
      const std::string example =
          book.unmatched.empty() ? ""
                                 : fmt::format("; {}: {}", book.unmatched[0].path, book.unmatched[0].reason);
      throw InputError(fmt::format("{}: no student's work was found{}", options_.download.string(), example));
    }
    read_people(importer);
    std::ranges::stable_sort(hand_ins_, natural_less,
                             [](const HandIn& hand_in) -> const std::string& { return hand_in.student.id; });

    const FileLanguages languages(registry_, paths_in(download_));
    const auto could_be_work = [&](const Unmatched& file) {
      return is_archive_name(file.path) || languages.of(clean_source_name(file.path, registry_)) != nullptr;
    };
    const auto strays = std::ranges::count_if(book.unmatched, could_be_work);
    has_strays_ |= strays > 0 || std::ranges::any_of(hand_ins_, &HandIn::is_stranger);
    if (strays > 0) {
      const Unmatched& first = *std::ranges::find_if(book.unmatched, could_be_work);
      book.notes.push_back(
          {Note::Level::blocking,
           fmt::format("{} could be someone's work, and went to no student", count_of(strays, "file")),
           fmt::format("{}: {}", first.path, first.reason)});
    }
  }

  void read_people(const Importer& importer) {
    const BatchInputs& inputs = assignment_.inputs;
    Gradebook& book = batch_.book;
    if (!inputs.worksheet.empty()) worksheet_ = read_worksheet(inputs.worksheet, inputs.sheet_options());
    // Moodle's worksheet lists the whole class, so it serves as a roster too.
    const std::optional<Sheet> sheet =
        inputs.roster.empty() ? worksheet_ : read_roster_sheet(inputs.roster, inputs.sheet_options());
    const std::vector<RosterEntry> roster = sheet ? people_in(*sheet) : std::vector<RosterEntry>();
    match_canvas_column(sheet, book);

    std::vector<RosterEntry> known = roster;
    if (worksheet_ && !inputs.roster.empty())
      std::ranges::move(people_in(*worksheet_), std::back_inserter(known));
    Teams teams(inputs.teams.empty() ? known : read_teams(inputs.teams, inputs.sheet_options()));
    teams.set_aside_work(importer, hand_ins_);
    if (disown_numbers_of_teams(known, importer, hand_ins_)) {
      has_strays_ = true;
      book.notes.push_back({Note::Level::blocking,
                            "the work seems to be named after teams, whose members are not known",
                            "give --teams, a CSV with the columns team and id"});
    }
    if (sheet) apply_roster(roster, importer, hand_ins_, book);
    teams.assign_members(importer, hand_ins_, book);
  }

  void read_decisions() {
    PeopleIndex people;
    for (std::size_t i = 0; i < hand_ins_.size(); ++i)
      people.add(i, hand_ins_[i].ids, hand_ins_[i].student.name);
    if (worksheet_) place_in_worksheet(*worksheet_, people, hand_ins_, batch_.book);
    assign_times(assignment_, worksheet_, people, hand_ins_, batch_.book);
    share_within_teams(hand_ins_);
    grant_extensions(assignment_, people, hand_ins_, batch_.book);
    // A daemon has already refused what came after the close.
    if (batch_.book.layout != "grader")
      std::ranges::for_each(hand_ins_, [&](HandIn& each) { drop_work_after_close(each); });
    overrides_ = read_overrides(assignment_, registry_, people, hand_ins_);
    for (std::size_t i = 0; i < hand_ins_.size(); ++i) {
      overrides_[i].exceptions.extension = hand_ins_[i].extension;
      if (batch_.book.layout == kGitLayout)
        keep_commits_that_count(assignment_, overrides_[i].exceptions.waive_late, hand_ins_[i]);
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

  void judge_all() {
    std::vector<Candidate*> queue;
    for (Marking& marking : markings_) {
      for (Candidate& candidate : marking.candidates) {
        if (!candidate.selection.obstacle) queue.push_back(&candidate);
      }
    }

    const JudgeFunction judge_one = options_.prepare_judge(queue.size());
    std::mutex mutex;
    for_each_index(queue.size(), options_.threads, [&](std::size_t i) {
      const int tests_run = judge_candidate(*queue[i], judge_one, assignment_, registry_);
      const std::lock_guard lock(mutex);
      batch_.tests_run += tests_run;
      batch_.programs_run += tests_run > 0 ? 1 : 0;
      ++batch_.programs;
      if (options_.progress) options_.progress(batch_.programs, queue.size());
    });
  }

  void mark_all() {
    Gradebook& book = batch_.book;
    for (std::size_t i = 0; i < hand_ins_.size(); ++i) {
      const MarkingRules rules{assignment_, overrides_[i], has_strays_, hand_ins_[i].student.id};
      book.students.push_back(
          finish_marking(std::move(hand_ins_[i]), std::move(markings_[i]), rules, book.unmatched));
    }
    const auto is_penalised = [](const Student& student) {
      return std::ranges::any_of(student.parts, [](const Part& part) { return part.penalty > 0; });
    };
    if (assignment_.may_take_late_days && std::ranges::any_of(book.students, is_penalised)) {
      book.notes.push_back(
          {.text = "the course's late days are not spent here, so a late penalty may be too high",
           .advice = "take the grades from the daemon, or give extensions"});
    }
    // A team's files came up for each member.
    std::set<std::string> listed;
    std::erase_if(book.unmatched, [&](const Unmatched& file) { return !listed.insert(file.path).second; });
  }

  /// That is more likely a fault of the assignment or the problem than the whole class's.
  void note_what_fails_everyone() {
    Gradebook& book = batch_.book;
    for (std::size_t problem = 0; problem < book.problems.size(); ++problem) {
      const Descriptor& descriptor = assignment_.problems[problem].descriptor;
      if (!descriptor.stray_files.empty()) book.notes.push_back({.text = descriptor.warning_of_strays()});
      std::vector<const Grade*> grades;
      for (const Student& student : book.students) {
        if (const std::optional<Grade>& grade = student.parts[problem].grade) grades.push_back(&*grade);
      }
      if (grades.empty()) continue;
      if (std::ranges::count(grades, Verdict::compile_error, &Grade::verdict) == std::ssize(grades)) {
        book.notes.push_back(
            {.text = fmt::format("no program for {} compiles", book.problems[problem].id),
             .advice = "check the language, the problem's files and the compiler's messages"});
      } else if (grades.size() > 2 &&
                 std::ranges::none_of(grades, [](const Grade* grade) { return passes_samples(*grade); })) {
        book.notes.push_back(
            {.text = fmt::format("no program for {} passes the samples", book.problems[problem].id),
             .advice = "check the tests and the checker"});
      }
    }
  }

  void find_similar() {
    Gradebook& book = batch_.book;
    for (std::size_t problem = 0; problem < book.problems.size(); ++problem) {
      add_similar_pairs(
          book, problem, assignment_.problems[problem].starter, registry_, [&](std::size_t student) {
            std::vector<SourceFile> files;
            for (const StoredFile& file : book.students[student].parts[problem].files)
              files.push_back({file.name, read_text(file.location, kMaxSourceBytes, book.encoding)});
            return files;
          });
    }
  }

  const Assignment& assignment_;
  const BatchOptions& options_;

  const Registry& registry_;
  Batch batch_;
  Download download_;
  std::optional<Sheet> worksheet_;
  bool has_strays_ = false;
  // These go by the student's index.
  std::vector<HandIn> hand_ins_;
  std::vector<Override> overrides_;
  std::vector<Marking> markings_;
};

}  // namespace

Batch grade_class(const Assignment& assignment, const BatchOptions& options, const Registry& registry) {
  Assignment rules = assignment;
  // A commit is not meant as a hand-in, so a late one must never cost points.
  if (lower(rules.inputs.from) == kGitLayout) rules.policy.attempt = AttemptRule::best;
  return ClassRun(rules, options, registry).run();
}

}  // namespace grader
