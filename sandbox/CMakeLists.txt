add_folder_library(sandbox . EXCEPT helper USES Threads::Threads)
target_link_libraries(sandbox_objects PRIVATE Boost::filesystem)

# Static and small: the helper forks for every run, and a run's peak memory starts from its size.
file(GLOB helper_sources CONFIGURE_DEPENDS helper/*.cpp)
add_executable(grader-sandbox ${helper_sources} posix.cpp protocol.cpp owned_folder.cpp)
target_link_libraries(grader-sandbox PRIVATE seccomp -static)
set_target_properties(grader-sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/grader)
