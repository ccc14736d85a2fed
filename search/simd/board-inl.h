// The rules, for many games at once. Position is the same rules for one.

#if defined(FAFNIR_BOARD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_BOARD_INL_H
#undef FAFNIR_BOARD_INL_H
#else
#define FAFNIR_BOARD_INL_H
#endif

#include <hwy/highway.h>

#include "rules/position.h"
#include "search/simd/plane-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// A layout, the same in every lane.
template <class F>
struct LaneLayout {
  explicit LaneLayout(const Layout& layout)
      : open(Plane<F>::all(layout.open)),
        treasures(Plane<F>::all(layout.treasures)),
        black_nests(Plane<F>::all(layout.nests[black])),
        white_nests(Plane<F>::all(layout.nests[white])),
        has_treasures(layout.treasures.any()),
        has_dragons(layout.dragons) {}

  Plane<F> open;
  Plane<F> treasures;
  Plane<F> black_nests;
  Plane<F> white_nests;
  bool has_treasures;
  bool has_dragons;
};

/// What a stone has done, while its player may still take it back. One that captures always stands.
template <class F>
struct Placement {
  /// The mover's stones.
  Plane<F> own;
  /// The chains of either colour that the stone leaves in atari, and those that it leaves alone.
  Plane<F> new_ataris;
  Plane<F> old_ataris;
  typename Plane<F>::Flag captures;
  /// The lanes in which the board's ko is the stone's own.
  typename Plane<F>::Flag makes_ko;
};

/// Some of one stone's four neighbours, in two words. Only those above and below it can have the
/// same bit, and their words are two apart, so they fall in different halves.
template <class F>
class Neighbours {
 public:
  using Words = typename Plane<F>::Words;

  HWY_INLINE Neighbours() : halves_{Words::zero(), Words::zero()} {}

  static constexpr int half_of(int word) { return word / 2 % 2; }

  HWY_INLINE void add(int i, Words word) { halves_[half_of(i)] = halves_[half_of(i)] | word; }
  HWY_INLINE auto any() const { return (halves_[0] | halves_[1]).is_set(); }
  /// In each of those lanes, the bit of one neighbour, in its half.
  HWY_INLINE std::array<Words, 2> first(typename Plane<F>::Flag lanes) const {
    const auto lowest = [](Words bits) HWY_ATTR { return bits & (Words::zero() - bits); };
    return {lowest(halves_[0]).where(lanes),
            lowest(halves_[1]).where(lanes & halves_[0].is_zero())};
  }

 private:
  std::array<Words, 2> halves_;
};

/// Positions seen from the player to move. Knowing every chain in atari makes legality a matter
/// of shifts, and leaves only the few chains round a new stone to be walked.
template <class F>
struct LaneBoard {
  using Points = Plane<F>;
  using Words = typename Points::Words;
  using Flag = typename Points::Flag;

  explicit LaneBoard(const Layout& rules) : layout(rules) {}

  void load(Flag lanes, const Position& position, bool may_take_treasures) {
    const Color mover = position.to_move();
    own = select(lanes, Points::all(position.stones(mover)), own);
    enemy = select(lanes, Points::all(position.stones(opponent(mover))), enemy);
    in_atari = select(lanes, Points::all(position.in_atari()), in_atari);
    ko = select(lanes, Points::all(position.ko()), ko);
    own_eggs = select(lanes, Words::all(position.eggs(mover)), own_eggs);
    enemy_eggs = select(lanes, Words::all(position.eggs(opponent(mover))), enemy_eggs);
    black_to_move = select(lanes, Flag::all(mover == black), black_to_move);
    treasures_fall = select(lanes, Flag::all(may_take_treasures), treasures_fall);
  }

  HWY_INLINE Points empty() const { return layout.open - (own | enemy); }

  HWY_INLINE Points reachable() const {
    if (!layout.has_dragons) return empty();
    const Points nests = select(black_to_move, layout.black_nests, layout.white_nests);
    return empty() & (linked_to(own) | nests.where(own_eggs.is_set()));
  }

  /// The last open neighbour of each treasure that `stones` almost surround.
  HWY_INLINE Points treasure_gaps(const Points& stones) const {
    const Points one_short = layout.treasures - (layout.open - stones).adjacent_twice();
    return (one_short.adjacent() & empty()).where(treasures_fall);
  }

  /// The points with a liberty, or a chain that would give one, beside them.
  HWY_INLINE Words breathing(int i) const {
    const auto gives_liberty = [this](int k) HWY_ATTR {
      return layout.open[k].without(in_atari[k] ^ enemy[k]);
    };
    return Rows<F>(gives_liberty, i).beside();
  }

  /// The legal points, and among them those that capture a treasure. Suicide is never offered.
  HWY_INLINE Points playable(Points& winning) const {
    Points legal;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      legal[i] = (breathing(i) & layout.open[i]).without(own[i] | enemy[i] | ko[i]);
    }
    if (!layout.has_treasures && !layout.has_dragons) return legal;
    const Points reach = reachable();
    if (!layout.has_treasures) return legal & reach;
    winning = treasure_gaps(own) & reach;
    return (legal & reach) | winning;
  }

  /// `stone` is a playable point, or nothing for a pass. What it captures leaves the board at once.
  HWY_INLINE void place(const Points& stone, Placement<F>& next) {
    Points around;
    Words touches_atari = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      around[i] = stone.beside(i);
      touches_atari = touches_atari | (around[i] & in_atari[i]);
      next.own[i] = own[i] | stone[i];
      next.old_ataris[i] = in_atari[i];
    }
    next.captures = next.makes_ko = Flag::all(false);
    if (!touches_atari.is_set().none()) capture_and_rescue(around, next);
    find_ataris(stone, around, next);
  }

  /// Lets the placement stand in those lanes, and hands the move over.
  HWY_INLINE void advance(Flag lanes, const Points& stone, const Placement<F>& next) {
    if (layout.has_dragons) pay_for_births(lanes, stone);
    const Flag keeps_ko = next.makes_ko | !lanes;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      const Words enemies = enemy[i];
      own[i] = select(lanes, enemies, own[i]);
      enemy[i] = select(lanes, next.own[i], enemies);
      in_atari[i] = select(lanes, next.old_ataris[i] | next.new_ataris[i], in_atari[i]);
      ko[i] = ko[i].where(keeps_ko);
    }
    black_to_move = black_to_move ^ lanes;
  }

  const LaneLayout<F> layout;
  Points own = Points::nothing();
  Points enemy = Points::nothing();
  Points in_atari = Points::nothing();
  Points ko = Points::nothing();
  Words own_eggs = Words::zero();
  Words enemy_eggs = Words::zero();
  Flag black_to_move = Flag::all(false);
  Flag treasures_fall = Flag::all(false);

 private:
  /// A chain in atari beside the stone has just lost its only liberty. An enemy's is captured;
  /// the mover's has joined the stone, or breathes again if it touches a captured one.
  HWY_INLINE void capture_and_rescue(const Points& around, Placement<F>& next) {
    const Points captured = flood(around, enemy & in_atari);
    FewPoints<Words> prisoners;
    Words company = Words::zero();
    Points touched;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      prisoners.add(captured[i]);
      company = company | (around[i] & layout.open[i]).without(enemy[i]);
      touched[i] = around[i] | captured.beside(i);
    }
    const Points rescued = flood(touched, own & in_atari);
    next.captures = prisoners.any();
    next.makes_ko = (next.captures - prisoners.several()) & company.is_zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      enemy[i] = enemy[i].without(captured[i]);
      next.old_ataris[i] = in_atari[i].without(captured[i] | rescued[i]);
      ko[i] = select(next.makes_ko, captured[i], ko[i]);
    }
  }

  HWY_INLINE Points empty_after(const Placement<F>& next) const {
    Points free;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) free[i] = layout.open[i].without(next.own[i] | enemy[i]);
    return free;
  }

  /// Walks the stone's chain and then each enemy chain beside it, until it ends or shows a second
  /// liberty. A lane goes on to its next chain without waiting for the other lanes.
  HWY_INLINE void find_ataris(const Points& stone, const Points& around, Placement<F>& next) const {
    const Points free = empty_after(next);
    Points suspects;
    Neighbours<F> waiting;
    Words is_short = Words::zero();
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      const Words safe = Rows<F>([&](int k) HWY_ATTR { return free[k]; }, i).beside_twice();
      suspects[i] = (around[i] & enemy[i]).without(safe);
      waiting.add(i, suspects[i]);
      is_short = is_short | stone[i].without(safe);
      next.new_ataris[i] = Words::zero();
    }
    Points chain = stone;
    Flag is_own = is_short.is_set();
    for (Flag walking = is_own; !(walking | waiting.any()).none(); is_own = is_own & walking) {
      const auto first = waiting.first(!walking);
      const Words wrapped = chain.below(0).where(walking);
      Points friends;
      HWY_UNROLL(8)
      for (int i = 0; i < F::words; ++i) {
        friends[i] = select(is_own, next.own[i], enemy[i]);
        chain[i] = chain[i].where(walking) | (suspects[i] & first[Neighbours<F>::half_of(i)]);
        chain.spread_up(i, friends[i], i > 0 ? chain[i - 1] : wrapped);
      }
      chain.spread_down(friends);
      FewPoints<Words> liberties;
      Words more = Words::zero();
      HWY_UNROLL(8)
      for (int i = 0; i < F::words; ++i) {
        const Words border = chain.beside(i);
        liberties.add(border & free[i]);
        more = more | (border & friends[i]).without(chain[i]);
      }
      const Flag safe = liberties.several();
      walking = more.is_set() - safe;
      const Flag is_in_atari = !(walking | safe);
      waiting = {};
      HWY_UNROLL(8)
      for (int i = 0; i < F::words; ++i) {
        next.new_ataris[i] = next.new_ataris[i] | chain[i].where(is_in_atari);
        suspects[i] = suspects[i].without(chain[i]);
        waiting.add(i, suspects[i]);
      }
    }
  }

  HWY_INLINE void pay_for_births(Flag lanes, const Points& stone) {
    const Words left = own_eggs - Words::all(1).where((stone - linked_to(own)).any());
    own_eggs = select(lanes, enemy_eggs, own_eggs);
    enemy_eggs = select(lanes, left, enemy_eggs);
  }
};

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
