#include "author/export.h"

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/context.h"
#include "cli/shared_options.h"
#include "cli/terminal.h"
#include "core/bundled.h"
#include "core/error.h"
#include "core/submission.h"
#include "io/archive.h"
#include "io/files.h"
#include "io/text.h"
#include "problem/descriptor.h"

namespace grader {

namespace {

class Export : public Command {
 public:
  std::vector<Option> options() override {
    return {problem_argument(problem_),
            {"--out", &out_, "A new folder, or a file ending in .zip (default: the id and .zip)"}};
  }

  int run(Context& context) override {
    const Descriptor problem = context.catalog().find(problem_);
    const fs::path out = out_.empty() ? problem.id + ".zip" : out_;
    if (fs::exists(out) && !(fs::is_directory(out) && fs::is_empty(out)))
      throw InputError(out.string() + ": it exists already; name another with --out");
    const ExportedPackage package = export_package(problem, context.tools());
    // Several languages can share a folder of included files.
    std::map<std::string, std::string_view> files;
    for (const SourceFile& file : package.files) files.emplace(file.name, file.text);
    std::optional<ZipWriter> zip;
    if (extension_of(out) == ".zip") zip.emplace(out);
    for (const auto& [name, text] : files) {
      const bool is_script = text.starts_with("#!");
      zip ? zip->add(name, text, is_script) : write_file(out / name, text);
      if (!zip && is_script) fs::permissions(out / name, fs::perms(0755));
    }
    if (zip) zip->finish();
    context.terminal.line({{"Wrote "}, {printable(out.native()), Style::strong}});
    for (const std::string& remark : package.remarks)
      context.terminal.line({{"  " + remark, Style::caution}});
    context.print_json({{"package", out.native()}, {"remarks", package.remarks}});
    return kDone;
  }

 private:
  std::string problem_;
  std::string out_;
};

const Bundled<CommandEntry> kExport({"export", 45, "Write a problem as an ICPC package",
                                     make_command<Export>});

}  // namespace

}  // namespace grader
