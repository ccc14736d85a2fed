#pragma once

#include "app/option_table.h"
#include "engine/options.h"

// The options of the engine, which several subcommands take.

namespace fafnir {

const OptionTable<Options>& game_options();
const OptionTable<Options>& effort_options();
const OptionTable<Options>& search_options();
const OptionTable<Options>& client_options();

/// All four, after a subcommand's own.
std::vector<OptionGroup> with_engine_options(std::vector<OptionGroup> own = {});
/// Refuses a wrong value, and a game that cannot be set up.
Options read_options(const CommandLine& line);

}  // namespace fafnir
