#pragma once

#include <optional>

#include "rules/game.h"
#include "rules/scoring.h"
#include "search/seki.h"
#include "search/survey.h"

namespace fafnir {

/// Which stones live, whatever the rule set.
struct Judgement {
  StoneStatus status;
  Survey survey;
  /// The stones that playouts do not nearly always keep.
  Bitboard doubtful = {};
  /// Those that have been read out.
  std::vector<Seki> sekis = {};
};

/// A game counted as it stands.
struct Verdict {
  StoneStatus status;
  Count count;
  /// Black's, after komi and compensation.
  double margin;

  /// `status` says which stones live, and the game's rules whether that matters.
  static Verdict of(const Game& game, StoneStatus status);
};

/// Decides life and death from the stones, the eggs and the layout alone, so that any two copies
/// of the engine agree.
class Judge {
 public:
  explicit Judge(const Kernels& kernels) : kernels_(kernels) {}

  /// Cheap enough for every move, and right about most things.
  Judgement glance(const Position& position) const;
  /// What the engine reports, and so what must justify its passes.
  const Judgement& examine(const Game& game);
  Verdict verdict(const Game& game) { return Verdict::of(game, examine(game).status); }

 private:
  struct Examined {
    Layout layout;
    ByColor<Bitboard> stones;
    ByColor<int> eggs;
    bool operator==(const Examined&) const = default;
  };

  const Kernels& kernels_;
  /// The end of a game asks about one position several times.
  std::optional<Examined> examined_;
  Judgement judgement_;
};

}  // namespace fafnir
