#include "app/engine_options.h"
#include "app/subcommands.h"
#include "gtp/server.h"

namespace fafnir {
namespace {

void serve_gtp(const CommandLine& line) {
  gtp::Server(read_options(line), {system::read_stdin, system::write_stdout, system::write_stderr})
      .run();
}

}  // namespace

Subcommand gtp_command() {
  return {
      "gtp",    "[gtp]", "speak the Go Text Protocol on stdin and stdout", 0, with_engine_options(),
      serve_gtp};
}

}  // namespace fafnir
