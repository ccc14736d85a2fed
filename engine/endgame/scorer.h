#pragma once

#include <optional>

#include "rules/game.h"
#include "rules/scoring.h"
#include "search/owner_map.h"
#include "search/tactics/seki.h"

namespace fafnir {

/// Which stones live, whether or not the rules remove the dead.
struct LifeStatus {
  StoneStatus status;
  OwnerMap owner_map;
  /// The stones that playouts do not nearly always keep.
  Bitboard doubtful = {};
  /// The stones that live about as often as they die, so that the next move decides.
  Bitboard unsettled = {};
  /// Those that have been read out.
  std::vector<Seki> sekis = {};
};

/// A game counted as it stands.
struct FinalScore {
  StoneStatus status;
  Count count;
  /// Black's, after komi and compensation.
  double margin;

  /// `status` says which stones live, and the game's rules whether that matters.
  static FinalScore of(const Game& game, StoneStatus status);
};

/// Decides life and death from the stones, the eggs, the layout and the rules alone, so that any
/// two copies of the engine agree.
class Scorer {
 public:
  explicit Scorer(const Kernels& kernels) : kernels_(kernels) {}

  /// Cheap enough for every move, and right about most things.
  LifeStatus quick_life_status(const Position& position) const;
  /// What the engine reports, and so what must justify its passes.
  const LifeStatus& life_status(const Game& game);
  FinalScore final_score(const Game& game) {
    return FinalScore::of(game, life_status(game).status);
  }

 private:
  struct CachedPosition {
    Layout layout;
    ByColor<Bitboard> stones;
    ByColor<int> eggs;
    ScoringRule scoring;
    bool operator==(const CachedPosition&) const = default;
  };

  const Kernels& kernels_;
  /// The end of a game asks about one position several times.
  std::optional<CachedPosition> cached_position_;
  LifeStatus life_;
};

}  // namespace fafnir
