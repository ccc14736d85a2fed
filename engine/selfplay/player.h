#pragma once

#include "engine/endgame/scorer.h"
#include "engine/selfplay/sample.h"

namespace fafnir::selfplay {

/// Plays both sides of training games, on the caller's thread.
class Player {
 public:
  /// `evaluations` are for each move of a game that is still open.
  Player(const Kernels& kernels, const Network& network, int evaluations)
      : scorer_(kernels), search_(kernels, network), evaluations_(evaluations) {}

  /// Plays the game to its end, and returns what there is to learn from it.
  std::vector<Sample> play(Game& game, Random& random);

 private:
  struct Result {
    /// Black's.
    Outcome outcome;
    PointMap<float> ownership;
  };

  Question question_for(const Game& game) const;
  void play_opening(Game& game, Random& random);
  Result count(const Game& game) const;
  static void add_hindsight(std::vector<Sample>& samples, const Result& result);

  Scorer scorer_;
  GumbelSearch search_;
  int evaluations_;
};

}  // namespace fafnir::selfplay
