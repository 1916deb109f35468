#include "course/importers.h"

namespace grader {

void add_bundled_importers(Registry& registry) {
  const auto add = [&](const char* name, Importer importer) {
    registry.importers.add(name, std::make_shared<Importer>(std::move(importer)));
  };
  add("canvas", import_canvas);
  add("grader", import_export);
  add("moodle", import_moodle);
  add("blackboard", import_blackboard);
  add("folders", [&registry](const Download& download) { return import_folders(download, registry); });
  add("files", [&registry](const Download& download) { return import_files(download, registry); });
}

}  // namespace grader
