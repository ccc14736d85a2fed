// Picks a subcommand. This file is a layer of its own, above all the others.

#include <fmt/format.h>

#include "bench/bench_command.h"
#include "bench/match/match_command.h"
#include "bench/match/merge_command.h"
#include "engine/logging.h"
#include "engine/selfplay/selfplay_command.h"
#include "engine/system/system.h"
#include "gtp/client_setup.h"
#include "gtp/server.h"
#include "gtp/web/play_command.h"
#include "rules/text.h"
#include "rules/version.h"

namespace fafnir {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;
constexpr std::size_t any_number = -1;

struct Subcommand {
  std::string_view name;
  std::string_view usage;
  std::string_view job;
  std::size_t most_words;
  std::vector<OptionHelp> options;
  void (*run)(const CommandLine& line);
  Scope scope = Scope::thinking;
};

void serve_gtp(const CommandLine& line) {
  gtp::Server(read_options(line), {system::read_stdin, system::write_stdout, system::write_stderr})
      .run();
}

void run_selfplay(const CommandLine& line) { system::print(selfplay::run_selfplay(line)); }

void print_setup(const CommandLine& line) {
  const std::string client = line.words().empty() ? "" : line.words().front();
  system::print(gtp::client_setup(client, system::program_path(), line));
}

/// The first is the default.
std::vector<Subcommand> subcommands() {
  return {
      {"gtp", "[gtp]", "speak the Go Text Protocol on stdin and stdout", 0, {}, serve_gtp},
      {"play", "play", "play on a board in the browser", 0, web::play_options(), web::run_play},
      {"bench", "bench [playouts|search|network]", "measure speed", 1, bench::bench_options(),
       bench::run_bench},
      {"match", "match ENGINE ENGINE", "referee games between two GTP commands", 2,
       match::match_options(), match::run_match, Scope::game},
      {"merge", "merge FOLDER...", "add up the shards of a match", any_number,
       match::merge_options(), match::merge_matches, Scope::general},
      {"selfplay", "selfplay", "play games to train a network on", 0, selfplay::selfplay_options(),
       run_selfplay, Scope::game},
      {"setup", "setup gogui|sabaki", "print what to paste into that client", 1, {}, print_setup},
  };
}

std::string usage(const Subcommand& command) {
  return fmt::format("  fafnir {:<44}{}\n", std::string(command.usage) + " [options]", command.job);
}

void run(std::vector<std::string> arguments) {
  const std::vector<Subcommand> commands = subcommands();
  const Subcommand* command = &commands.front();
  std::string usages;
  for (const Subcommand& candidate : commands) {
    usages += usage(candidate);
    if (!arguments.empty() && arguments.front() == candidate.name) command = &candidate;
  }
  if (!arguments.empty() && arguments.front() == command->name) {
    arguments.erase(arguments.begin());
    usages = usage(*command);
  }

  const CommandLine line(arguments, command->options, command->scope);
  if (line.words().size() > command->most_words) {
    throw Refusal("unexpected " + quote(line.words()[command->most_words]) + "; try --help");
  }
  if (line.has("help")) {
    system::print("Fafnir plays Go, Treasure Go and Balaur Go.\n\nUsage:\n" + usages + line.help());
  } else if (line.has("version")) {
    system::print(fmt::format("Fafnir {} ({})\n", version, read_options(line).search.kernels->isa));
  } else {
    start_logging(line);
    command->run(line);
  }
}

int fail(const std::exception& error, int status) {
  system::write_stderr(fmt::format("fafnir: {}\n", error.what()));
  return status;
}

}  // namespace
}  // namespace fafnir

int main(int argc, char** argv) {
  using namespace fafnir;
  system::reserve_standard_streams();
  system::survive_failed_writes();
  try {
    run({argv + 1, argv + argc});
    return 0;
  } catch (const Refusal& refusal) {
    return fail(refusal,
                refusal.kind() == Refusal::Kind::disk_failure ? exit_failed : exit_wrong_usage);
  } catch (const std::exception& error) {
    return fail(error, exit_failed);
  }
}
