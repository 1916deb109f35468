#include "io/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <memory>

#include "io/text.h"

namespace grader {
namespace {

spdlog::logger& logger() {
  static spdlog::logger instance("grader", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  return instance;
}

void write(spdlog::level::level_enum level, std::string_view message) {
  if (logger().should_log(level)) logger().log(level, spdlog::string_view_t(printable(message)));
}

}  // namespace

void start_logging(bool verbose) {
  logger().set_pattern(verbose ? "%T.%e %l: %v" : "grader: %l: %v");
  logger().set_level(verbose ? spdlog::level::debug : spdlog::level::info);
}

void log_debug(std::string_view message) {
  write(spdlog::level::debug, message);
}

void log_with_dates() {
  logger().set_pattern("%Y-%m-%d %T.%e %l: %v");
}

void log_info(std::string_view message) {
  write(spdlog::level::info, message);
}

void log_warning(std::string_view message) {
  write(spdlog::level::warn, message);
}

}  // namespace grader
