#pragma once

#include "app/command_line.h"

namespace fafnir {

struct Subcommand {
  static constexpr std::size_t any_number = -1;

  std::string_view name;
  std::string_view usage;
  std::string_view job;
  /// Of the arguments that belong to no option.
  std::size_t most_words;
  std::vector<OptionGroup> options;
  void (*run)(const CommandLine& line);
};

// Each is in the file of its name.

Subcommand gtp_command();
Subcommand play_command();
Subcommand review_command();
Subcommand bench_command();
Subcommand match_command();
Subcommand merge_command();
Subcommand selfplay_command();
Subcommand setup_command();

}  // namespace fafnir
