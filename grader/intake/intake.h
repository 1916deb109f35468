// An intake is the way from one person's files to a submission. It unpacks archives, sets aside what is
// nobody's work, and finds the program among the rest. `submit` and the daemon use it whole. `batch` has
// unpacked a class's files already, and joins it at Project.
#pragma once

#include <string>
#include <vector>

#include "core/gradebook.h"
#include "core/submission.h"
#include "intake/candidate.h"
#include "intake/project.h"
#include "intake/sources.h"
#include "io/files.h"
#include "plugin/registry.h"

namespace grader {

/// All of its functions throw InputError for files that cannot be used.
class Intake {
 public:
  /// `scratch` is an unused name, where it makes a folder if it needs one.
  Intake(SourceOptions options, const Registry& registry, fs::path scratch)
      : options_(std::move(options)), registry_(registry), scratch_(std::move(scratch)) {}

  /// Files, folders and archives on this machine.
  void add_paths(const std::vector<fs::path>& paths);
  /// Files and archives that were sent.
  void add_uploads(const std::vector<SourceFile>& uploads);

  /// The programs that a folder or an archive may hold, for a caller who can try each. Empty for files that
  /// were named one by one.
  std::vector<Candidate> candidates() const;

  /// The likeliest program, with any other files that were named one by one and do it no harm.
  Submission submission() const;

  /// Every file that is text, as it was saved; or just the program's, if all would be too many for a
  /// submission.
  std::vector<SourceFile> text_files() const;

  /// The PDFs and pictures, as far as they fit into a submission with those sources.
  std::vector<SourceFile> attachments_beside(const std::vector<SourceFile>& sources) const;

  /// What was set aside, and why.
  const std::vector<Unmatched>& ignored() const { return ignored_; }

 private:
  struct File {
    StoredFile stored;
    /// Whether the person chose this very file, and not a folder or an archive that holds it.
    bool is_chosen = false;
  };

  void add_file(const std::string& name, const fs::path& location);
  void add_folder(const std::string& prefix, const fs::path& folder);
  void add_archive(const std::string& name, const fs::path& location);
  void set_aside_what_is_no_work();
  Project project() const;
  std::vector<Candidate> candidates_in(const Project& project) const;
  std::vector<StoredFile> program_files() const;

  SourceOptions options_;
  const Registry& registry_;
  TemporaryFile scratch_;
  int archives_ = 0;
  std::vector<File> files_;
  std::vector<File> attachments_;
  std::vector<Unmatched> ignored_;
};

}  // namespace grader
