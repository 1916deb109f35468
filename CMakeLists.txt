cmake_minimum_required(VERSION 3.22)
project(grader VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/options.cmake)
find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS filesystem)

add_subdirectory(sandbox)

option(GRADER_BUILD_TESTS "Build the test programs" ON)
if(GRADER_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
