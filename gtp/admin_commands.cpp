// Commands about the program and the protocol.

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/system/system.h"
#include "gtp/families.h"
#include "rules/version.h"

namespace fafnir::gtp {
namespace {

std::string protocol_version(Server& /*server*/, Arguments& /*arguments*/) { return "2"; }

std::string name(Server& /*server*/, Arguments& /*arguments*/) { return "Fafnir"; }

std::string program_version(Server& /*server*/, Arguments& /*arguments*/) {
  return std::string(version);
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

}  // namespace

Family admin_commands() {
  return {
      {"protocol_version", 0, protocol_version},
      {"name", 0, name},
      {"version", 0, program_version},
      {"known_command", 1, known_command},
      {"list_commands", 0, list_commands},
      {"quit", 0, quit},
      {"cputime", 0, cputime},
  };
}

}  // namespace fafnir::gtp
