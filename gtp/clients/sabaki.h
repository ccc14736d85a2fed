#pragma once

#include "engine/game_session.h"

// Sabaki plays by plain Go rules, to which a treasure is a liberty. A captured chain beside a
// treasure stays on its screen as a ghost, and a move on a ghost breaks its link with the engine.

namespace fafnir::gtp {

/// Stands between Sabaki and the game, and repairs what Sabaki sends.
class SabakiSync {
 public:
  SabakiSync(GameSession& session, Announcer announce)
      : session_(session), announce_(std::move(announce)) {}

  void play(Color color, Move move);
  /// So many of Sabaki's moves, which may be more or fewer of the game's.
  void undo(int moves);
  /// The empty points on which Sabaki shows a stone, without those where a move by `mover` takes
  /// or saves a treasure.
  Bitboard points_to_avoid(Color mover) const;

 private:
  /// A stone on a ghost of its own colour changes nothing on Sabaki's screen, so Sabaki leaves that
  /// move out whenever it sends the game again.
  struct UnseenMove {
    ByColor<Bitboard> stones_before;
    Color color;
    Point point;
    bool operator==(const UnseenMove&) const = default;
  };
  /// A `play` that stood for no move, or for two.
  struct Repair {
    int move_count_after;
    int moves;
  };

  const Game& game() const { return session_.game(); }
  std::vector<Repair>& repairs();
  bool is_echo(Color color, Move move) const;
  std::optional<Point> move_left_out_before(Color color, Move move) const;
  void notice_if_unseen(Color color, Move move);
  void warn_of_ghosts() const;

  GameSession& session_;
  Announcer announce_;
  std::vector<UnseenMove> unseen_moves_;
  std::vector<Repair> repairs_;
  std::uint64_t history_number_ = 0;
};

}  // namespace fafnir::gtp
