#pragma once

#include "rules/bitboard.h"
#include "rules/color.h"

namespace fafnir {

/// All that a variant means to the rules: data that stays fixed during a game.
struct Layout {
  BoardSize size;
  /// Where stones can stand: the board without its treasures.
  Bitboard open;
  Bitboard treasures;
  /// Whether a stone must link to one of its own colour, or else hatch on a nest.
  bool dragons = false;
  ByColor<Bitboard> nests;
  ByColor<int> eggs;

  void place_treasures(const Bitboard& points) {
    treasures |= points;
    open -= points;
  }
  /// The points on which a player must stand to capture these treasures.
  Bitboard ring_of(const Bitboard& some_treasures) const {
    return some_treasures.adjacent() & open;
  }
  /// The treasures that have one of `stones` on all their neighbours.
  Bitboard treasures_surrounded_by(const Bitboard& stones) const {
    return treasures - (open - stones).adjacent();
  }
  /// Whether these stones would leave a player nowhere to hatch.
  bool nests_are_taken(Color color, const Bitboard& stones) const {
    return dragons && stones.contains(nests[color] & open);
  }
  bool operator==(const Layout&) const = default;
};

}  // namespace fafnir
