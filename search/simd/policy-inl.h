// How playouts choose their moves.

#if defined(FAFNIR_POLICY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_POLICY_INL_H
#undef FAFNIR_POLICY_INL_H
#else
#define FAFNIR_POLICY_INL_H
#endif

#include <hwy/highway.h>

#include "search/simd/board-inl.h"
#include "search/simd/shapes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

template <class F>
class UniformPolicy {
 public:
  using Points = Plane<F>;
  using Words = typename Points::Words;
  using Flag = typename Points::Flag;

  explicit UniformPolicy(const LaneBoard<F>& board) : eye_finder_(board.layout.open) {}

  void load(Flag /*lanes*/, const Position& /*position*/) {}

  /// The points among which to draw the move.
  HWY_INLINE Points candidates(const LaneBoard<F>& board, const Points& playable,
                               const Points& /*winning*/, Words /*random*/) const {
    const LaneLayout<F>& layout = board.layout;
    Points choice;
    if (!layout.has_treasures) {
      HWY_UNROLL(8)
      for (int i = 0; i < F::words; ++i) {
        choice[i] = playable[i] & eye_finder_.not_eyes(layout.open, board.own, board.enemy, i);
      }
      return choice;
    }
    Points undisputed;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      undisputed[i] =
          layout.treasures[i].without(board.enemy.beside(i)).where(board.treasures_fall);
    }
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      choice[i] = playable[i] &
                  (undisputed.beside(i) |
                   eye_finder_.not_eyes(layout.open, board.own, board.enemy, layout.treasures, i));
    }
    return choice;
  }

  /// The lanes in which the move stands. The others choose again.
  HWY_INLINE Flag accept(const LaneBoard<F>& /*board*/, const Points& /*stone*/,
                         const Placement<F>& /*next*/) const {
    return Flag::all(true);
  }

 private:
  EyeFinder<F> eye_finder_;
};

template <class F>
class TacticalPolicy {
 public:
  using Points = Plane<F>;
  using Words = typename Points::Words;
  using Flag = typename Points::Flag;

  explicit TacticalPolicy(const LaneBoard<F>& board) : uniform_(board) {}

  void load(Flag lanes, const Position& position) {
    const Bitboard last = Bitboard::of(position.last_move());
    const Bitboard ataris = fafnir::flood(last | last.adjacent(), position.in_atari());
    last_stone_ = select(lanes, Points::all(last), last_stone_);
    new_ataris_ = select(lanes, Points::all(ataris), new_ataris_);
    refused_ = refused_.where(!lanes);
    unsafe_ = unsafe_.where(!lanes);
  }

  /// Goes from the least urgent kind of move to the most; each that exists replaces the others.
  HWY_INLINE Points candidates(const LaneBoard<F>& board, const Points& playable,
                               const Points& winning, Words random) {
    const Points allowed = playable - refused_;
    Points choice = uniform_.candidates(board, allowed, winning, random);
    const Points safe = choice - unsafe_;
    const Points shapes =
        good_shapes_near(last_stone_, board.own, board.enemy, board.layout.open) & safe;
    const Points captures = (board.enemy & board.in_atari).adjacent() & allowed;

    if (board.layout.has_dragons) prefer(gates(board) & safe, always(), choice);
    prefer(captures, roll<0>(random, capture_odds), choice);
    must_be_safe_ = prefer(shapes, roll<1>(random, shape_odds), choice);
    const Points ataris =
        two_liberties(board, roll<3>(random, pursuit_odds)) & (playable - unsafe_);
    must_be_safe_ = must_be_safe_ | prefer(ataris, always(), choice);
    must_be_safe_ = must_be_safe_ - prefer(vital_points(board) & allowed, always(), choice);
    must_be_safe_ = must_be_safe_ | prefer(answers_to_atari(board) & (playable - unsafe_),
                                           roll<2>(random, atari_odds), choice);
    if (board.layout.has_treasures) {
      forced_ = prefer(board.treasure_gaps(board.enemy) & playable, always(), choice);
      forced_ = forced_ | prefer(winning, always(), choice);
    }
    return choice;
  }

  /// Self-atari is cheaper to try than to foresee: the placement has walked the chain anyway.
  HWY_INLINE Flag accept(const LaneBoard<F>& board, const Points& stone, const Placement<F>& next) {
    const Points chain = next.new_ataris & next.own;
    Flag foolish = chain.any() - (next.captures | forced_);
    const Flag may_sacrifice = foolish - must_be_safe_;
    const Flag is_throw_in = may_sacrifice - chain.several();
    foolish = foolish - is_throw_in;
    if (const Flag lanes = may_sacrifice - is_throw_in; !lanes.none()) {
      foolish = foolish - is_nakade(lanes, chain, board, next.own);
    }
    unsafe_ = (unsafe_ | stone).where(foolish);
    refused_ = (refused_ | stone.where(may_sacrifice)).where(foolish);
    last_stone_ = select(foolish, last_stone_, stone);
    new_ataris_ = select(foolish, new_ataris_, next.new_ataris);
    return !foolish;
  }

 private:
  // In eighths. Short of certainty, so that playouts from one position differ.
  static constexpr int capture_odds = 4;
  static constexpr int shape_odds = 7;
  static constexpr int pursuit_odds = 6;
  static constexpr int atari_odds = 7;

  static HWY_INLINE Flag always() { return Flag::all(true); }

  /// The low bits of `random` are dice; the point is drawn by the high ones.
  template <int Die>
  static HWY_INLINE Flag roll(Words random, int eighths) {
    return (random.template shr<3 * Die>() & Words::all(7)) < Words::all(eighths);
  }

  static HWY_INLINE Flag prefer(const Points& better, Flag willing, Points& choice) {
    const Flag chosen = better.any() & willing;
    choice = select(chosen, better, choice);
    return chosen;
  }

  /// A sacrifice of several stones kills only inside the eye of a group that has little else. If
  /// the stones also touch a healthy wall, they are one side of a seki.
  static HWY_NOINLINE Flag is_nakade(Flag lanes, const Points& chain, const LaneBoard<F>& board,
                                     const Points& own) {
    lanes = lanes & is_killing_shape(chain);
    if (lanes.none()) return lanes;
    const Points around = chain.adjacent();
    const Points walls = flood(around.where(lanes), board.enemy);
    const Points other_liberties =
        (walls.adjacent() & board.layout.open) - (own | board.enemy | around);
    return lanes - other_liberties.several();
  }

  /// The liberties of the last stone's chain, if it has exactly two.
  HWY_INLINE Points two_liberties(const LaneBoard<F>& board, Flag lanes) const {
    const Points empty = board.empty();
    for (Points chain = last_stone_;; chain.spread(board.enemy)) {
      FewPoints<Words> liberties;
      Words more = Words::zero();
      HWY_UNROLL(8)
      for (int i = 0; i < F::words; ++i) {
        const Words border = chain.beside(i);
        liberties.add(border & empty[i]);
        more = more | (border & board.enemy[i]).without(chain[i]);
      }
      lanes = lanes - liberties.more_than_two();
      if ((lanes & more.is_set()).none()) {
        return (chain.adjacent() & empty).where(lanes & liberties.several());
      }
    }
  }

  /// Takes the last stone if it is in atari. Saves a chain that it attacked, by running or by
  /// capturing a neighbour.
  HWY_INLINE Points answers_to_atari(const LaneBoard<F>& board) const {
    if (new_ataris_.any().none()) return new_ataris_;
    const Points attacked = new_ataris_ & board.own;
    const Points prey = flood(attacked.adjacent() | new_ataris_, board.enemy & board.in_atari);
    return (attacked | prey).adjacent();
  }

  /// The points by which the last stone could grow into space that only the mover reaches so far.
  /// Shutting every gate on the board, and not just these, makes the search weaker.
  HWY_INLINE Points gates(const LaneBoard<F>& board) const {
    const Points sheltered = (board.empty() & linked_to(board.own)) - linked_to(board.enemy);
    return linked_to(last_stone_) & linked_to(sheltered);
  }

  /// The middle of a small eye space that the last stone has just closed.
  HWY_INLINE Points vital_points(const LaneBoard<F>& board) const {
    const Points empty = board.empty();
    const Points inner = empty & empty.adjacent_twice();
    const Points spoilt = inner | board.own | (board.own.adjacent() & empty);
    const Points beside = last_stone_.adjacent() & empty;
    return (inner - spoilt.adjacent()) & (beside | beside.adjacent());
  }

  UniformPolicy<F> uniform_;
  Points last_stone_ = Points::nothing();
  Points new_ataris_ = Points::nothing();
  /// Tried at this turn and found to be self-atari. They may yet serve as a sacrifice.
  Points unsafe_ = Points::nothing();
  /// Those of them that are no good as a sacrifice either.
  Points refused_ = Points::nothing();
  /// Whether the move was chosen for a purpose that any self-atari would defeat.
  Flag must_be_safe_ = Flag::all(false);
  /// Whether the move takes or saves a treasure, and so stands whatever it costs.
  Flag forced_ = Flag::all(false);
};

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
