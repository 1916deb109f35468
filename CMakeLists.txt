cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/embed.cmake)
include(cmake/options.cmake)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS filesystem)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)  # before 0.8
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

add_subdirectory(sandbox)
add_subdirectory(grader)

# The program finds its data relative to itself, so the build folder is laid out like an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/grader)
foreach(name config.yaml plugins problems testdata)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/grader/${name} SYMBOLIC)
endforeach()

# The grader itself builds without the test libraries.
option(GRADER_REQUIRE_TESTS "Fail if the tests cannot be built" OFF)
if(GRADER_REQUIRE_TESTS)
  set(required REQUIRED)
endif()
find_package(GTest CONFIG QUIET ${required})
find_library(RAPIDCHECK rapidcheck ${required})
if(TARGET GTest::gmock AND RAPIDCHECK)
  enable_testing()
  add_subdirectory(tests)
endif()
