// Picks a subcommand, and turns what goes wrong into an exit status.

#include <fmt/format.h>

#include "app/engine_options.h"
#include "app/logging.h"
#include "app/subcommands.h"
#include "engine/system/system.h"
#include "rules/base/text.h"
#include "rules/base/version.h"

namespace fafnir {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

/// The first is the default.
std::vector<Subcommand> subcommands() {
  return {gtp_command(),   play_command(),  review_command(),   bench_command(),
          match_command(), merge_command(), selfplay_command(), setup_command()};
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

  std::vector<OptionGroup> options = command->options;
  options.push_back(logging_options());
  const CommandLine line(arguments, options);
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
  system::prepare_process();
  try {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.empty() && system::was_double_clicked()) arguments = {"play"};
    run(arguments);
    return 0;
  } catch (const Refusal& refusal) {
    return fail(refusal,
                refusal.kind() == Refusal::Kind::disk_failure ? exit_failed : exit_wrong_usage);
  } catch (const std::exception& error) {
    return fail(error, exit_failed);
  }
}
