#include "engine/ghosts.h"

#include "rules/diagram.h"
#include "rules/notation.h"
#include "search/treasure_solver.h"

namespace fafnir {
namespace {

/// Sabaki lets a stone replace another, and carries out any suicide.
void place_plainly(Position& plain, Color color, Point point) {
  if (plain.occupied().contains(point)) {
    plain.set_stones(
        {{plain.stones(black) - Bitboard{point}, plain.stones(white) - Bitboard{point}}});
  }
  plain = plain.with_turn(color).after(point);
}

}  // namespace

ByColor<Bitboard> stones_in_sabaki(const Game& game) {
  Layout plain_layout;
  plain_layout.size = game.layout().size;
  plain_layout.open = Bitboard::whole(plain_layout.size);
  Position plain(plain_layout);
  for (const Turn& turn : game.turns()) {
    if (!turn.is_move) {
      plain.set_stones(turn.position.stones());
    } else if (!turn.move().is_pass()) {
      place_plainly(plain, turn.mover(), turn.move().point());
    }
  }
  return plain.stones();
}

Bitboard points_to_avoid_in_sabaki(const Game& game, Color mover) {
  const Position position = game.position().with_turn(mover);
  const ByColor<Bitboard> shown = stones_in_sabaki(game);
  const Bitboard ghosts = (shown[black] | shown[white]) & position.empty();
  const bool is_threatened = position.winning_points(opponent(mover)).any();
  return ghosts - (is_threatened ? treasure_defences(position) : position.winning_points(mover));
}

bool is_sabakis_echo(const Game& game, Color color, Move move) {
  if (move.is_pass()) return false;
  if (game.position().stones(color).contains(move.point())) return true;
  if (!stones_in_sabaki(game)[color].contains(move.point())) return false;
  // A stone on its own ghost is meant only if it takes or saves a treasure, and comes in turn.
  return game.position().to_move() != color ||
         points_to_avoid_in_sabaki(game, color).contains(move.point());
}

std::vector<std::string> warnings_of_ghosts(const Game& game) {
  const ByColor<Bitboard> shown = stones_in_sabaki(game);
  const Position& position = game.position();
  if (shown == position.stones()) return {};
  const Bitboard ghosts =
      (shown[black] - position.stones(black)) | (shown[white] - position.stones(white));
  std::vector<std::string> warnings;
  if (ghosts.any()) {
    warnings.push_back("Sabaki still shows captured stones on " + to_string(ghosts) +
                       ". To play on one of your opponent's, first erase it with the edit tool.");
  }
  warnings.push_back("The true board is:\n" + diagram(position));
  return warnings;
}

void UnseenMoves::notice(const Game& game, Color color, Move move) {
  if (move.is_pass() || !stones_in_sabaki(game)[color].contains(move.point())) return;
  const Unseen unseen{game.position().stones(), color, move.point()};
  std::erase(moves_, unseen);
  if (!game.objection(color, move)) moves_.insert(moves_.begin(), unseen);
}

std::optional<Point> UnseenMoves::left_out(const Game& game, Color next_mover) const {
  const Color skipped = game.position().to_move();
  if (skipped == next_mover) return std::nullopt;
  for (const auto& [stones_before, color, point] : moves_) {
    if (color == skipped && stones_before == game.position().stones() &&
        !game.objection(color, point)) {
      return point;
    }
  }
  return std::nullopt;
}

}  // namespace fafnir
