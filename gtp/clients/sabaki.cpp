#include "gtp/clients/sabaki.h"

#include "rules/diagram.h"
#include "rules/notation.h"
#include "search/tactics/treasure_solver.h"

namespace fafnir::gtp {
namespace {

/// Sabaki lets a stone replace another, and carries out any suicide.
void place_plainly(Position& plain, Color color, Point point) {
  if (plain.occupied().contains(point)) {
    plain.set_stones(
        {{plain.stones(black) - Bitboard{point}, plain.stones(white) - Bitboard{point}}});
  }
  plain = plain.with_turn(color).after(point);
}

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

}  // namespace

void SabakiSync::play(Color color, Move move) {
  if (is_echo(color, move)) return repairs().push_back({game().move_count(), 0});
  const std::optional<Point> left_out = move_left_out_before(color, move);
  if (left_out) session_.play(opponent(color), *left_out);
  notice_if_unseen(color, move);
  // Sabaki knows no superko, and lets its user take back a ko after a warning.
  session_.play(color, move, Tolerance::repetition);
  if (left_out) repairs().push_back({game().move_count(), 2});
  warn_of_ghosts();
}

void SabakiSync::undo(int moves) {
  std::vector<Repair> kept = repairs();
  int move_count = game().move_count();
  for (int i = 0; i < moves; ++i) {
    const bool was_repaired = !kept.empty() && kept.back().move_count_after == move_count;
    move_count -= was_repaired ? kept.back().moves : 1;
    if (was_repaired) kept.pop_back();
  }
  session_.undo(game().move_count() - move_count);
  repairs() = std::move(kept);
}

Bitboard SabakiSync::points_to_avoid(Color mover) const {
  const Position position = game().position().with_turn(mover);
  const ByColor<Bitboard> shown = stones_in_sabaki(game());
  const Bitboard ghosts = (shown[black] | shown[white]) & position.empty();
  const bool is_threatened = position.winning_points(opponent(mover)).any();
  return ghosts - (is_threatened ? treasure_defences(position) : position.winning_points(mover));
}

/// Those of the game in hand.
std::vector<SabakiSync::Repair>& SabakiSync::repairs() {
  if (history_number_ != session_.history_number()) repairs_.clear();
  history_number_ = session_.history_number();
  return repairs_;
}

/// Once the player has edited the board, Sabaki sends every stone on its screen again.
bool SabakiSync::is_echo(Color color, Move move) const {
  if (move.is_pass()) return false;
  if (game().position().stones(color).contains(move.point())) return true;
  if (!stones_in_sabaki(game())[color].contains(move.point())) return false;
  // A stone on its own ghost is meant only if it takes or saves a treasure, and comes in turn.
  return game().position().to_move() != color || points_to_avoid(color).contains(move.point());
}

/// If `color` is about to play twice running because of it, and can still do so after it.
std::optional<Point> SabakiSync::move_left_out_before(Color color, Move move) const {
  const Color skipped = game().position().to_move();
  if (skipped == color) return std::nullopt;
  for (const UnseenMove& unseen : unseen_moves_) {
    if (unseen.color != skipped || unseen.stones_before != game().position().stones() ||
        game().why_illegal(skipped, unseen.point)) {
      continue;
    }
    Game restored = game();
    restored.play(skipped, unseen.point);
    return restored.why_illegal(color, move) ? std::nullopt : std::optional(unseen.point);
  }
  return std::nullopt;
}

void SabakiSync::notice_if_unseen(Color color, Move move) {
  if (move.is_pass() || !stones_in_sabaki(game())[color].contains(move.point())) return;
  const UnseenMove unseen{game().position().stones(), color, move.point()};
  std::erase(unseen_moves_, unseen);
  if (!game().why_illegal(color, move)) unseen_moves_.insert(unseen_moves_.begin(), unseen);
}

void SabakiSync::warn_of_ghosts() const {
  const ByColor<Bitboard> shown = stones_in_sabaki(game());
  const Position& position = game().position();
  if (shown == position.stones()) return;
  const Bitboard ghosts =
      (shown[black] - position.stones(black)) | (shown[white] - position.stones(white));
  if (ghosts.any()) {
    announce_("Sabaki still shows captured stones on " + to_string(ghosts) +
              ". To play on one of your opponent's, first erase it with the edit tool.");
  }
  announce_("The true board is:\n" + diagram(position));
}

}  // namespace fafnir::gtp
