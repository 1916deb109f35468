add_folder_library(sandbox . EXCEPT helper USES Threads::Threads)
target_link_libraries(sandbox_objects PRIVATE Boost::filesystem)

file(GLOB helper_sources CONFIGURE_DEPENDS helper/*.cpp)
list(FILTER helper_sources EXCLUDE REGEX "/(main|fork_server)\\.cpp$")
add_library(helper_objects OBJECT ${helper_sources} posix.cpp protocol.cpp owned_folder.cpp)

# Static and small: the helper forks for every run, and a run's peak memory starts from its size.
add_executable(grader-sandbox helper/main.cpp)
target_link_libraries(grader-sandbox PRIVATE helper_objects seccomp -static)

# It keeps its C++ library to itself, since an interpreter may load packages that bring their own.
add_library(grader-fork-server MODULE helper/fork_server.cpp)
target_link_libraries(grader-fork-server PRIVATE helper_objects seccomp -static-libstdc++ -static-libgcc
                                                 -Wl,--exclude-libs,ALL,-z,now)
add_dependencies(grader-sandbox grader-fork-server)

set_target_properties(helper_objects grader-fork-server PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
set_target_properties(grader-sandbox grader-fork-server PROPERTIES PREFIX ""
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/grader
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/grader)
