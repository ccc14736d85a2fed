#pragma once

#include "bench/match/manifest.h"
#include "engine/command_line.h"
#include "engine/shard.h"

// From a command line to a match's terms and its folder, which may hold games already.

namespace fafnir::match {

struct Venue {
  std::filesystem::path folder;
  /// The command's, and the folder's wherever the command gives none.
  Terms terms;
  /// The moving defaults that the command has left to the program or the folder.
  std::set<std::string> defaults;
};

/// The folder is that of `--out`. Without one it is named after the terms, so that a match which is
/// run again finds its own games, and no other's.
Venue find_venue(const CommandLine& line, const Shard& shard);

}  // namespace fafnir::match
