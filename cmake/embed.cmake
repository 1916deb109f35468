# Adds text files to a target as std::string_view constants: dmoj_checker.py becomes grader::dmoj_checker_py.
function(embed_text_files target)
  set(code "#include <string_view>\nnamespace grader {\n")
  foreach(file ${ARGN})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    get_filename_component(name ${file} NAME)
    string(MAKE_C_IDENTIFIER ${name} name)
    file(READ ${file} text)
    string(APPEND code "extern const std::string_view ${name} = R\"embedded(${text})embedded\";\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded.cpp)
  file(WRITE ${source}.new "${code}}\n")
  file(COPY_FILE ${source}.new ${source} ONLY_IF_DIFFERENT)
  target_sources(${target} PRIVATE ${source})
endfunction()

# Bundles web/ with its packages from npm, and adds the files that this makes in the same way.
function(embed_web_app target)
  find_program(NODE node REQUIRED)
  find_program(NPM npm REQUIRED)
  set(web ${PROJECT_SOURCE_DIR}/web)
  set(folder ${PROJECT_BINARY_DIR}/web)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/installed DEPENDS ${web}/package-lock.json WORKING_DIRECTORY ${folder}
                     COMMAND ${CMAKE_COMMAND} -E copy ${web}/package.json ${web}/package-lock.json .
                     COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --silent
                     COMMAND ${CMAKE_COMMAND} -E touch installed)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/src/*)
  add_custom_command(OUTPUT ${folder}/embedded.cpp WORKING_DIRECTORY ${folder}
                     DEPENDS ${folder}/installed ${web}/build.js ${sources}
                     COMMAND ${NODE} ${web}/build.js)
  target_sources(${target} PRIVATE ${folder}/embedded.cpp)
  set_source_files_properties(${folder}/embedded.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
