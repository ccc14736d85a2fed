#include "search/tactics/tactics.h"

namespace fafnir {
namespace {

/// Reads ataris only. Moves come from the rules, so a ladder bends at a treasure, and fails
/// where a dragon cannot follow.
class LadderReader {
 public:
  explicit LadderReader(Point prey) : prey_(prey) {}

  /// The hunter is to move.
  bool can_catch(const Position& position) {
    const Bitboard liberties = position.liberties(position.chain_at(prey_));
    const Bitboard moves = liberties & position.playable();
    if (!liberties.several()) return moves.any();
    if (liberties.count() > 2) return false;
    for (const Point point : moves) {
      if (--moves_left_ > 0 && !can_escape(position.after(point))) return true;
    }
    return false;
  }

  /// The prey is in atari, and its owner is to move.
  bool can_escape(const Position& position) {
    const Bitboard chain = position.chain_at(prey_);
    const Bitboard weak_hunters = flood(
        chain.adjacent(), position.stones(opponent(position.to_move())) & position.in_atari());
    for (const Point point : (chain | weak_hunters).adjacent() & position.playable()) {
      if (!can_catch(position.after(point))) return true;
    }
    return false;
  }

 private:
  Point prey_;
  /// Enough for a ladder across the board, and an end to ko fights.
  int moves_left_ = 100;
};

}  // namespace

Bitboard self_atari(const Position& position, Point point) {
  if (position.liberties({point}).several()) return {};
  const Color mover = position.to_move();
  const Position next = position.after(point);
  const bool gains = next.prisoners(mover) > position.prisoners(mover) || next.winner();
  return !gains && next.in_atari().contains(point) ? next.chain_at(point) : Bitboard{};
}

bool runs_into_ladder(const Position& position, Point point) {
  return LadderReader(point).can_catch(position.after(point));
}

bool starts_ladder(const Position& position, Point point) {
  const Position next = position.after(point);
  const Bitboard attacked = next.stones(next.to_move()) & (next.in_atari() - position.in_atari());
  for (const Point prey : Bitboard{point}.adjacent() & attacked) {
    if (!escapes_ladder(next, prey)) return true;
  }
  return false;
}

bool escapes_ladder(const Position& position, Point stone) {
  return LadderReader(stone).can_escape(position);
}

Bitboard ladder_starts(const Position& position, Point stone) {
  Bitboard starts = position.liberties(position.chain_at(stone)) & position.playable();
  for (const Point point : starts) {
    if (escapes_ladder(position.after(point), stone)) starts.remove(point);
  }
  return starts;
}

Bitboard own_eyes(const Position& position) {
  const Bitboard& open = position.layout().open;
  const Bitboard walls = position.stones(position.to_move()) - position.in_atari();
  Bitboard eyes = position.empty() - (open - walls).adjacent();
  for (const Point point : eyes) {
    const Bitboard around = Bitboard{point}.adjacent() & open;
    if (around.none() || !flood({around.first()}, walls).contains(around)) eyes.remove(point);
  }
  return eyes;
}

}  // namespace fafnir
