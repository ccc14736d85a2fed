#include "rules/position.h"

#include "rules/base/random.h"

namespace fafnir {

Bitboard Position::chain_at(Point point) const {
  return flood({point}, stones_[stones_[black].contains(point) ? black : white]);
}

Point Position::captured_treasure() const {
  return reading_order(layout_->treasures_surrounded_by(stones_[winner_.value()])).front();
}

Bitboard Position::reachable(Color color) const {
  if (!layout_->dragons) return empty();
  return empty() & (linked_to(stones_[color]) | usable_nests(color));
}

bool Position::is_birth(Color color, Point point) const {
  return layout_->dragons && !linked_to(stones_[color]).contains(point);
}

Bitboard Position::winning_points(Color color) const {
  if (layout_->treasures.none() || winner_) return {};
  const Bitboard one_short = layout_->treasures - (layout_->open - stones_[color]).adjacent_twice();
  return one_short.any() ? one_short.adjacent() & reachable(color) : Bitboard{};
}

Bitboard Position::capturing_points() const {
  return (stones_[opponent(to_move_)] & in_atari_).adjacent() & playable();
}

Bitboard Position::playable() const {
  if (winner_) return {};
  const Bitboard gives_liberty =
      empty() | (stones_[to_move_] - in_atari_) | (stones_[opponent(to_move_)] & in_atari_);
  return ((gives_liberty.adjacent() & reachable(to_move_)) - ko()) | winning_points(to_move_);
}

void Position::play(Move move) {
  ko_ = Move::pass();
  if (move.is_pass()) {
    if (passes_ < 2) ++passes_;
  } else {
    passes_ = 0;
    place(move.point());
  }
  move_before_last_ = last_move_;
  last_move_ = move;
  to_move_ = opponent(to_move_);
}

Position Position::after(Move move) const {
  Position next = *this;
  next.play(move);
  return next;
}

Position Position::with_turn(Color color) const {
  Position next = *this;
  if (color != to_move_) {
    next.to_move_ = color;
    next.ko_ = Move::pass();
    // A player who passes twice running has not ended the game, and GoGui does repeat moves.
    if (next.passes_ > 0) --next.passes_;
  }
  return next;
}

bool Position::transposes(const Position& other) const {
  return stones_ == other.stones_ && to_move_ == other.to_move_ && ko_ == other.ko_ &&
         passes_ == other.passes_ && eggs_ == other.eggs_ && prisoners_ == other.prisoners_;
}

std::uint64_t Position::key() const {
  std::uint64_t facts = ko_.point().index();
  for (const int fact : {static_cast<int>(to_move_ == black), static_cast<int>(passes_),
                         eggs_[black], eggs_[white], prisoners_[black], prisoners_[white]}) {
    facts = facts * 1021 + fact;
  }
  return hash_of_stones() + Random(facts).next();
}

void Position::set_stones(const ByColor<Bitboard>& stones) {
  stones_ = stones;
  in_atari_ = {};
  ko_ = last_move_ = move_before_last_ = Move::pass();
  passes_ = 0;
  for (const Color color : both_colors) {
    for (const Bitboard& chain : components(stones_[color])) {
      if (liberties(chain).single()) in_atari_ |= chain;
    }
  }
}

void Position::place(Point point) {
  const Color mover = to_move_;
  const Color enemy = opponent(mover);
  const Bitboard beside = Bitboard{point}.adjacent();
  const Bitboard around = beside & layout_->open;

  if (is_birth(mover, point)) --eggs_[mover];
  stones_[mover].add(point);
  if (around.meets(in_atari_)) {
    in_atari_ -= flood(around, stones_[mover] & in_atari_);
    const Bitboard captured = flood(around, stones_[enemy] & in_atari_);
    if (captured.single() && stones_[enemy].contains(around)) ko_ = captured.first();
    if (captured.any()) remove(enemy, captured);
  }
  for (const Point neighbour : around& stones_[enemy]) recount_liberties(neighbour);

  if (beside.meets(layout_->treasures) && layout_->treasures_surrounded_by(stones_[mover]).any()) {
    winner_ = mover;
  }
  if (recount_liberties(point) == 0 && !winner_) remove(mover, chain_at(point));
}

void Position::remove(Color color, const Bitboard& dead) {
  const Color captor = opponent(color);
  stones_[color] -= dead;
  prisoners_[captor] += dead.count();
  in_atari_ -= dead | flood(dead.adjacent(), stones_[captor] & in_atari_);
}

/// Marks the chain at `point` if it is in atari. Returns its liberties, counted up to two, which
/// is usually known long before the whole chain has been walked.
int Position::recount_liberties(Point point) {
  const Bitboard& friends = stones_[stones_[black].contains(point) ? black : white];
  const Bitboard free = empty();
  for (Bitboard chain{point};;) {
    const Bitboard around = chain.adjacent();
    const Bitboard liberties = around & free;
    if (liberties.several()) return 2;
    const Bitboard more = (around & friends) - chain;
    if (more.none()) {
      if (liberties.none()) return 0;
      in_atari_ |= chain;
      return 1;
    }
    chain |= more;
  }
}

}  // namespace fafnir
