# One library for each folder. Each may include only those that it links.
add_folder_library(core core fmt::fmt)
add_folder_library(io io core sandbox nlohmann_json::nlohmann_json)
target_link_libraries(io PRIVATE archive csv curl ICU::i18n ICU::uc sodium spdlog::spdlog yaml-cpp::yaml-cpp)
add_folder_library(plugin plugin io)
add_folder_library(problem problem plugin)
add_folder_library(judge judge problem)
add_folder_library(search search judge)
add_folder_library(author author search)
add_folder_library(course course search)
add_folder_library(report course/report course)
target_link_libraries(report PRIVATE pugixml::pugixml)
embed_text_files(report course/report/page/report.html course/report/page/report.css course/report/page/dom.js
                 course/report/page/report.js)
add_folder_library(store store judge)
target_link_libraries(store PRIVATE pq sqlite3)
add_folder_library(server server report store)
target_link_libraries(server PRIVATE Boost::headers md4c-html md4c)
embed_text_files(server server/page/app.html server/page/app.css server/page/app.js server/page/staff.js)
add_folder_library(cli cli author server)
target_link_libraries(cli PRIVATE CLI11::CLI11)
# Parsing takes microseconds, so CLI11 is not worth the time that optimising it takes.
set_source_files_properties(cli/arguments.cpp PROPERTIES COMPILE_OPTIONS -O0
                            COMPILE_DEFINITIONS GRADER_VERSION="${PROJECT_VERSION}")

add_executable(grader cli/main.cpp)
target_link_libraries(grader PRIVATE cli)
set_target_properties(grader PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(grader grader-sandbox)
add_custom_command(TARGET grader POST_BUILD COMMAND grader --manual > ${PROJECT_BINARY_DIR}/grader.1)

# Asio has fences that the thread sanitizer does not follow, and g++ warns of each.
if(GRADER_SANITIZE STREQUAL thread)
  set_source_files_properties(server/http.cpp PROPERTIES COMPILE_OPTIONS -Wno-tsan)
endif()
