#include "engine/logging.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/spdlog.h>

#include "engine/system/system.h"
#include "rules/refusal.h"
#include "rules/text.h"

namespace fafnir {
namespace {

/// spdlog's own stderr sink would hang on a pipe that nobody reads.
class StderrSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    system::write_stderr(std::string(message.payload.data(), message.payload.size()) + '\n');
  }
  void flush_() override {}
};

spdlog::level::level_enum parse_level(const std::string& name) {
  const auto level = spdlog::level::from_str(lower_case(name));
  if (level != spdlog::level::off || lower_case(name) == "off") return level;
  throw Refusal("--log-level: unknown level " + quote(name) +
                ": use trace, debug, info, warn, error or off");
}

spdlog::sink_ptr open_sink(const std::optional<std::string>& path) {
  if (!path) return std::make_shared<StderrSink>();
  try {
    return std::make_shared<spdlog::sinks::basic_file_sink_st>(*path);
  } catch (const spdlog::spdlog_ex& error) {
    throw Refusal(std::string("--log-file: ") + error.what());
  }
}

}  // namespace

void start_logging(const CommandLine& line) {
  const auto level = parse_level(line.value("log-level").value_or("info"));
  const auto logger = std::make_shared<spdlog::logger>("", open_sink(line.value("log-file")));
  logger->set_level(level);
  logger->flush_on(level);
  logger->set_error_handler([](const std::string& error) { system::write_stderr(error + '\n'); });
  spdlog::set_default_logger(logger);
}

}  // namespace fafnir
