#pragma once

#include "rules/game.h"

// Sabaki plays by plain Go rules, to which a treasure is a liberty. A captured chain beside a
// treasure stays on its screen as a ghost, and a move on a ghost breaks its link with the engine.

namespace fafnir {

/// The stones that Sabaki shows.
ByColor<Bitboard> stones_in_sabaki(const Game& game);

/// The empty points on which Sabaki shows a stone, without those where a move by `mover` takes
/// or saves a treasure.
Bitboard points_to_avoid_in_sabaki(const Game& game, Color mover);

/// Once the player has edited the board, Sabaki sends every stone on its screen again.
bool is_sabakis_echo(const Game& game, Color color, Move move);

/// What to tell a player whose screen is wrong.
std::vector<std::string> warnings_of_ghosts(const Game& game);

/// A stone on a ghost of its own colour changes nothing on Sabaki's screen, so Sabaki leaves that
/// move out whenever it sends the game again. This remembers such moves, to put them back.
class UnseenMoves {
 public:
  /// Call it just before a move is played.
  void notice(const Game& game, Color color, Move move);
  /// The move that was left out, if `next_mover` is about to play twice running because of it.
  std::optional<Point> left_out(const Game& game, Color next_mover) const;

 private:
  struct Unseen {
    ByColor<Bitboard> stones_before;
    Color color;
    Point point;
    bool operator==(const Unseen&) const = default;
  };

  std::vector<Unseen> moves_;
};

}  // namespace fafnir
