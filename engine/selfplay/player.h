#pragma once

#include "engine/endgame/scorer.h"
#include "engine/selfplay/evaluations.h"
#include "engine/selfplay/sample.h"

namespace fafnir::selfplay {

/// Plays both sides of training games, on the caller's thread.
class Player {
 public:
  /// With one evaluation there is no search, and the games are careless throughout: they are only
  /// positions for a teacher to label.
  Player(const Kernels& kernels, const Network& network, Evaluations evaluations)
      : scorer_(kernels), search_(kernels, network), evaluations_(std::move(evaluations)) {}

  /// Brings the game cheaply, and at times carelessly, to where there is something to learn: often
  /// into the middle of a fight.
  void play_opening(Game& game, Random& random);
  /// Plays the game to its end, and returns what there is to learn from it. Careless games are soon
  /// lopsided, so `redraw_komi` is called before most of their positions are recorded.
  std::vector<Sample> play(
      Game& game, Random& random, const std::function<void()>& redraw_komi = [] {});

 private:
  struct Result {
    /// Black's.
    Outcome outcome;
    PointMap<float> ownership;
  };

  struct Step {
    Move move;
    /// How far the expected ownership moves with this move, or moved with the last.
    float swing;
  };

  TrainingTarget search(const Game& game, int evaluations, Random& random,
                        GumbelSearch::Noise noise = GumbelSearch::Noise::gumbel);
  void play_carelessly(Game& game, int percent_at_random, Random& random);
  std::vector<Step> play_out(Game& game, Random& random);
  std::vector<Sample> play_unsearched(Game& game, Random& random,
                                      const std::function<void()>& redraw_komi);
  Result count(const Game& game) const;
  static void add_hindsight(std::vector<Sample>& samples, const Result& result);

  Scorer scorer_;
  GumbelSearch search_;
  Evaluations evaluations_;
};

}  // namespace fafnir::selfplay
