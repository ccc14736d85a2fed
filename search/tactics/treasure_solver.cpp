#include "search/tactics/treasure_solver.h"

namespace fafnir {
namespace {

/// The neighbours that `color` lacks, of the treasures for which it lacks no more than `stones`.
Bitboard gaps_within(const Position& position, Color color, int stones) {
  const Layout& layout = position.layout();
  const Bitboard lacking = layout.open - position.stones(color);
  Bitboard gaps;
  for (const Point treasure : layout.treasures) {
    const Bitboard missing = Bitboard{treasure}.adjacent() & lacking;
    if (missing.count() <= stones) gaps |= missing;
  }
  return gaps;
}

/// To threaten at once, a stone must fill one of a treasure's last two `gaps`, or else clear its
/// very last by capture or bring that into reach.
Bitboard possible_threats(const Position& position, const Bitboard& gaps) {
  const Bitboard last_gaps = gaps_within(position, position.to_move(), 1);
  if (last_gaps.none()) return gaps;
  return gaps | position.capturing_points() |
         (position.layout().dragons ? linked_to(last_gaps) : Bitboard{});
}

bool wins_within(const Position& position, int plies) {
  return find_forced_capture(position, position.playable(), plies).has_value();
}

/// The defender is to move, and the attacker then has `plies` left.
bool is_defenceless(const Position& position, int plies) {
  if (plies == 1) {
    return position.winning_points(opponent(position.to_move())).any() &&
           treasure_defences(position).none();
  }
  if (!wins_within(position.after(Move::pass()), plies)) return false;
  if (position.winning_points(position.to_move()).any()) return false;
  // Most attacks fail to a stone beside the treasure, so those are tried first.
  const Bitboard likely = position.playable() & position.layout().treasures.adjacent();
  for (const Bitboard& replies : {likely, position.playable() - likely}) {
    for (const Point reply : replies) {
      if (!wins_within(position.after(reply), plies)) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Point> find_forced_capture(const Position& position, const Bitboard& moves,
                                         int plies) {
  const Color attacker = position.to_move();
  if (const Bitboard wins = position.winning_points(attacker) & moves; wins.any()) {
    return wins.first();
  }
  if (plies == 1) return std::nullopt;
  const Bitboard gaps = gaps_within(position, attacker, (plies + 1) / 2);
  if (gaps.none()) return std::nullopt;

  const Bitboard tries = plies == 3 ? moves & possible_threats(position, gaps) : moves;
  for (const Point point : tries) {
    if (is_defenceless(position.after(point), plies - 2)) return point;
  }
  return std::nullopt;
}

Bitboard treasure_defences(const Position& position) {
  const Color attacker = opponent(position.to_move());
  Bitboard defences = position.winning_points(position.to_move());
  const Bitboard blocks = position.winning_points(attacker) & position.playable();
  for (const Point point : (blocks | position.capturing_points()) - defences) {
    if (position.after(point).winning_points(attacker).none()) defences.add(point);
  }
  return defences;
}

}  // namespace fafnir
