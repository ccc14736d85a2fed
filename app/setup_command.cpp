#include "app/engine_options.h"
#include "app/subcommands.h"
#include "engine/system/system.h"
#include "gtp/clients/setup.h"

namespace fafnir {
namespace {

void print_setup(const CommandLine& line) {
  const std::string client = line.words().empty() ? "" : line.words().front();
  system::print(
      gtp::client_setup(client, system::program_path(), line.values(), read_options(line)));
}

}  // namespace

Subcommand setup_command() {
  return {"setup", "setup gogui|sabaki",  "print what to paste into that client",
          1,       with_engine_options(), print_setup};
}

}  // namespace fafnir
