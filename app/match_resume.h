#pragma once

#include "app/option_table.h"
#include "bench/match/manifest.h"
#include "engine/shard.h"
#include "engine/system/path.h"

// From a command line to a match's terms and its folder, which may hold games already.

namespace fafnir {

struct ResolvedMatch {
  system::Path folder;
  /// The command's, and the folder's wherever the command gives none.
  match::MatchConfig config;
  /// The moving defaults that the command has left to the program or the folder.
  std::set<std::string> defaults;
};

/// The terms other than the game.
OptionTable<match::MatchConfig> match_config_options();

/// Without `out`, the folder is named after the terms, so that a match which is
/// run again finds its own games, and no other's.
ResolvedMatch resolve_match(const CommandLine& line, const std::optional<std::string>& out,
                            const Shard& shard);

}  // namespace fafnir
