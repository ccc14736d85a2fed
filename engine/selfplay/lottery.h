#pragma once

#include "engine/options.h"
#include "search/network/inference.h"

namespace fafnir::selfplay {

/// Draws the games that self-play starts from. What the command line names stays as it says; all
/// else varies, so that one network learns every kind of game.
class Lottery {
 public:
  /// Refuses a size for which no game can be set up.
  Lottery(const CommandLine& line, const Options& options);

  /// With a komi near the one that the network thinks fair.
  Game draw(Random& random, Inference& inference) const;

 private:
  Game draw_game(BoardSize size, Random& random) const;
  void draw_treasures(GameSpec& spec, Random& random) const;
  void draw_dragons(GameSpec& spec, Random& random) const;
  int draw_handicap(const GameSpec& spec, Random& random) const;

  const CommandLine& line_;
  const Options& options_;
  /// Each as often as its weight.
  std::vector<BoardSize> sizes_;
};

}  // namespace fafnir::selfplay
