#pragma once

#include <optional>

#include "rules/variants/layout.h"

namespace fafnir {

/// The board at one moment, with all that decides the next move except superko. It is small and
/// is copied instead of undone. Its layout must outlive it.
class Position {
 public:
  explicit Position(const Layout& layout) : layout_(&layout), eggs_(layout.eggs) {}

  const Layout& layout() const { return *layout_; }
  const Bitboard& stones(Color color) const { return stones_[color]; }
  const ByColor<Bitboard>& stones() const { return stones_; }
  Bitboard occupied() const { return stones_[black] | stones_[white]; }
  std::uint64_t hash_of_stones() const { return 3 * stones_[black].hash() + stones_[white].hash(); }
  Bitboard empty() const { return layout_->open - occupied(); }
  /// The stones of both colours whose chain has exactly one liberty.
  const Bitboard& in_atari() const { return in_atari_; }
  int eggs(Color color) const { return eggs_[color]; }
  /// The number of stones that `color` has captured.
  int prisoners(Color color) const { return prisoners_[color]; }
  /// The stones that `color` has put on the board, captured or not.
  int stones_placed(Color color) const {
    return stones_[color].count() + prisoners_[opponent(color)];
  }
  Color to_move() const { return to_move_; }
  /// A pass when there is none.
  Move last_move() const { return last_move_; }
  Move move_before_last() const { return move_before_last_; }
  /// Passes in a row, up to two.
  int passes() const { return passes_; }
  /// The player who has captured a treasure.
  std::optional<Color> winner() const { return winner_; }
  /// Once there is a winner. If the last stone took several, the first in reading order.
  Point captured_treasure() const;

  Bitboard chain_at(Point point) const;
  Bitboard liberties(const Bitboard& chain) const { return chain.adjacent() & empty(); }

  /// Where the player to move may not take back a ko.
  Bitboard ko() const { return Bitboard::of(ko_); }
  /// Free or not; none once the eggs are spent.
  Bitboard usable_nests(Color color) const {
    return eggs_[color] > 0 ? layout_->nests[color] : Bitboard{};
  }
  /// The empty points that the variant lets `color` use, liberties and ko aside.
  Bitboard reachable(Color color) const;
  /// Whether a stone here would spend an egg.
  bool is_birth(Color color, Point point) const;
  /// Where `color` would capture a treasure at once.
  Bitboard winning_points(Color color) const;
  /// Where the player to move would capture stones.
  Bitboard capturing_points() const;
  /// The stones that the player to move may play under every rule set, superko aside.
  Bitboard playable() const;

  /// Plays for the player to move. The point must be reachable; a suicide is carried out.
  void play(Move move);
  Position after(Move move) const;
  /// Gives the move to `color`, without counting as a pass.
  Position with_turn(Color color) const;
  /// With no ko, no passes and no last moves.
  Position without_history() const {
    Position fresh = *this;
    fresh.set_stones(stones_);
    return fresh;
  }
  /// The same, and with no prisoners.
  Position of_stones_alone() const {
    Position fresh = without_history();
    fresh.prisoners_ = {};
    return fresh;
  }
  /// Replaces all stones. Chains are left standing even if they have no liberty.
  void set_stones(const ByColor<Bitboard>& stones);

  /// Whether it is the same, but for the order in which the moves came.
  bool transposes(const Position& other) const;
  /// Equal for positions that transpose.
  std::uint64_t key() const;
  bool operator==(const Position&) const = default;

 private:
  void place(Point point);
  void remove(Color color, const Bitboard& dead);
  int recount_liberties(Point point);

  const Layout* layout_;
  ByColor<Bitboard> stones_;
  Bitboard in_atari_;
  ByColor<int> eggs_;
  ByColor<int> prisoners_;
  Move ko_;
  Move last_move_;
  Move move_before_last_;
  Color to_move_ = black;
  std::uint8_t passes_ = 0;
  std::optional<Color> winner_;
};

}  // namespace fafnir
