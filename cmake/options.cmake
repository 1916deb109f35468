# How everything is compiled and linked.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g1")

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, clones in different places share their cache entries.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()
find_program(MOLD mold)
if(MOLD)
  add_link_options(-fuse-ld=mold)
endif()

# Designated initialisers leave fields at their defaults on purpose. GCC 12 reports impossible
# overlaps inside std::string's operator+ (GCC bug 105329).
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/grader)

# Linked by everything except the sandbox helper and the test probe, whose memory is measured.
add_library(sanitizers INTERFACE)
set(GRADER_SANITIZE "" CACHE STRING "A value for -fsanitize=")
if(GRADER_SANITIZE)
  target_compile_options(sanitizers INTERFACE -fsanitize=${GRADER_SANITIZE} -fno-sanitize-recover=all
                                              -Wno-maybe-uninitialized)
  target_link_options(sanitizers INTERFACE -fsanitize=${GRADER_SANITIZE})
endif()

# A library from the sources of one folder. Those named *_test.cpp belong to the test programs.
function(add_folder_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC sanitizers ${ARGN})
endfunction()
