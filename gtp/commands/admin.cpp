// Commands about the program and the protocol.

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/system/checksum.h"
#include "engine/system/system.h"
#include "gtp/commands/command_groups.h"
#include "rules/base/text.h"

namespace fafnir::gtp {
namespace {

std::string protocol_version(Server& /*server*/, Arguments& /*arguments*/) { return "2"; }

std::string name(Server& server, Arguments& /*arguments*/) {
  return server.engine().options().gtp_name;
}

std::string program_version(Server& server, Arguments& /*arguments*/) {
  return server.engine().options().gtp_version;
}

std::string known_command(Server& server, Arguments& arguments) {
  const auto names = server.listed_commands();
  const std::string wanted = arguments.word("a command's name");
  return std::find(names.begin(), names.end(), wanted) != names.end() ? "true" : "false";
}

std::string list_commands(Server& server, Arguments& /*arguments*/) {
  return fmt::format("{}", fmt::join(server.listed_commands(), "\n"));
}

std::string quit(Server& server, Arguments& /*arguments*/) {
  server.quit();
  return {};
}

std::string cputime(Server& /*server*/, Arguments& /*arguments*/) {
  return fmt::format("{:.3f}", system::cpu_seconds());
}

/// So that a referee can tell whether this is still the engine that began a match.
std::string checksums(Server& server, Arguments& /*arguments*/) {
  auto files = server.engine().options().files;
  files["program"] = system::program_path();
  std::string lines;
  for (const auto& [role, path] : files) {
    if (const auto sum = system::checksum_of_file(path)) append_line(lines, role + ' ' + *sum);
  }
  return lines;
}

std::string stop(Server& server, Arguments& /*arguments*/) {
  server.engine().stop_pondering();
  return {};
}

std::string clear_cache(Server& server, Arguments& /*arguments*/) {
  server.engine().forget_searches();
  return {};
}

}  // namespace

CommandGroup admin_commands() {
  return {
      {"protocol_version", 0, protocol_version},
      {"name", 0, name},
      {"version", 0, program_version},
      {"known_command", 1, known_command},
      {"list_commands", 0, list_commands},
      {"quit", 0, quit},
      {"cputime", 0, cputime},
      {"fafnir-checksums", 0, checksums},
      {"stop", 0, stop},
      {"clear_cache", 0, clear_cache},
      {"kgs-game_over", 0, clear_cache},
  };
}

}  // namespace fafnir::gtp
