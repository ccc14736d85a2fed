#include "bench/match/opening.h"

#include "rules/base/random.h"
#include "rules/handicap.h"

namespace fafnir::match {
namespace {

/// None that leaves a treasure one move from falling, and none near the edge if there are others.
Bitboard opening_points(const Game& game) {
  const Position& position = game.position();
  const Color mover = position.to_move();
  Bitboard points = game.legal_points(mover) - position.winning_points(mover);
  for (const Point point : points) {
    if (position.after(point).winning_points(mover).any()) points.remove(point);
  }
  const Bitboard inner = points & Bitboard::whole(game.layout().size, 2);
  return inner.any() ? inner : points;
}

}  // namespace

Game opening_of(const MatchConfig& config, int number) {
  Game game = new_game(config.game, config.handicap);
  // The pair's number is read as digits, one for each move. Each digit is shifted by an amount
  // that depends on the moves before it, so that neighbouring pairs differ in all their moves.
  int digits = number / 2;
  Random shifts(config.seed);
  for (int ply = 0; ply < config.opening_moves; ++ply) {
    const std::vector<Point> choices = reading_order(opening_points(game));
    if (choices.empty()) break;
    const int base = static_cast<int>(choices.size());
    const int chosen = (digits % base + shifts.below(base)) % base;
    digits /= base;
    shifts = Random(shifts.next() + chosen);
    game.play(game.position().to_move(), choices[chosen]);
  }
  return game;
}

}  // namespace fafnir::match
