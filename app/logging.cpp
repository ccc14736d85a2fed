#include "app/logging.h"

#include <spdlog/details/null_mutex.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/spdlog.h>

#include "app/option_table.h"
#include "engine/system/system.h"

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
  throw Refusal("unknown level " + quote(name) + ": use trace, debug, info, warn, error or off");
}

spdlog::sink_ptr open_file(const std::string& path) try {
  return std::make_shared<spdlog::sinks::basic_file_sink_st>(path);
} catch (const spdlog::spdlog_ex& error) {
  throw Refusal(error.what());
}

struct LogSettings {
  spdlog::level::level_enum level = spdlog::level::info;
  spdlog::sink_ptr sink = std::make_shared<StderrSink>();
};

OptionTable<LogSettings> log_table() {
  return {"Logs",
          {{{"log-level", "LEVEL", "trace, debug, info (default), warn, error or off"},
            [](auto& log, const auto& name) { log.level = parse_level(name); }},
           {{"log-file", "FILE", "append the log to a file instead of stderr"},
            [](auto& log, const auto& path) { log.sink = open_file(path); }}}};
}

}  // namespace

OptionGroup logging_options() { return log_table().group(); }

void start_logging(const CommandLine& line) {
  const LogSettings settings = log_table().read(line);
  const auto logger = std::make_shared<spdlog::logger>("", settings.sink);
  logger->set_level(settings.level);
  logger->flush_on(settings.level);
  logger->set_error_handler([](const std::string& error) { system::write_stderr(error + '\n'); });
  spdlog::set_default_logger(logger);
}

}  // namespace fafnir
