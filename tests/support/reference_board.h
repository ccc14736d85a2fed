#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game_spec.h"

namespace fafnir::test {

/// The rules in the plainest form, with a grid of letters and no cleverness to share a fault
/// with the real ones.
class ReferenceBoard {
 public:
  /// Of the rule set, only suicide and repetition matter.
  ReferenceBoard(const Layout& layout, const RuleSet& rules);

  Bitboard legal_points(Color color) const;
  void play(Color color, Move move);

  Bitboard stones(Color color) const;
  Bitboard stones_in_atari() const;
  int prisoners(Color color) const { return now_.prisoners[color]; }
  int eggs(Color color) const { return now_.eggs[color]; }
  std::optional<Color> winner() const { return now_.winner; }

 private:
  using Grid = std::string;
  struct State {
    Grid grid;
    Color to_move = black;
    ByColor<int> eggs;
    ByColor<int> prisoners;
    std::optional<Color> winner;
  };
  struct Chain {
    std::vector<int> stones;
    std::vector<int> liberties;
  };

  Point point_of(int cell) const { return {cell % size_.width, cell / size_.width}; }
  std::vector<int> neighbours(int cell, bool with_diagonals) const;
  Chain chain_at(const Grid& grid, int cell) const;
  bool holds_treasure(const Grid& grid, char stone) const;
  std::optional<State> try_stone(Color color, int cell) const;
  bool repeats(const State& next) const;

  BoardSize size_;
  Layout layout_;
  RuleSet rules_;
  State now_;
  std::vector<State> history_;
};

}  // namespace fafnir::test
