#pragma once

#include "bench/match/manifest.h"
#include "bench/match/referee.h"
#include "engine/system/files.h"
#include "engine/system/path.h"

// A match's folder, as docs/matches.md describes it. Whatever is wrong throws a Refusal.

namespace fafnir::match {

/// A match may be writing the folder meanwhile.
Records read_records(const system::Path& folder);
std::string read_sgf(const system::Path& folder, int number);

/// A folder that this process alone adds games to. It never writes over a file that is not its own.
class MatchFolder {
 public:
  /// Makes the folder, or takes up the same match in it. It must have room for so many `games`.
  MatchFolder(const system::Path& folder, const Manifest& manifest, int games);

  const Records& records() const { return records_; }
  /// A game counts once its line is whole, and that is written last.
  void add(const PlayedGame& game);

 private:
  void remove_unfinished_game();

  system::Path folder_;
  system::Journal journal_;
  Records records_;
};

}  // namespace fafnir::match
