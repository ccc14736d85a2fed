#pragma once

#include "bench/match/match_folder.h"
#include "engine/system/path.h"

namespace fafnir::match {

/// The games of one match, from several folders.
struct Gathering {
  Manifest manifest;
  Records records;
  /// For each game, a folder that has it.
  std::map<int, std::string> sources;
};

/// Refuses folders of different matches, and those that have each played a game of the same number.
Gathering gather(const std::vector<std::string>& folders);
void copy_games(const Gathering& gathering, const system::Path& folder);
/// A line for the shards that are not there, and one for the gaps between the games; else empty.
std::string what_is_missing(const Gathering& gathering);

}  // namespace fafnir::match
