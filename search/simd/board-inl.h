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

/// What a stone would do, from the side of the player who places it.
template <class F>
struct Placement {
  Plane<F> own;
  Plane<F> enemy;
  Plane<F> in_atari;
  /// The chains of either colour that the stone leaves in atari.
  Plane<F> new_ataris;
  Plane<F> ko;
  typename Plane<F>::Flag captures;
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

  /// The legal points, and among them those that capture a treasure. Suicide is never offered.
  HWY_INLINE Points playable(Points& winning) const {
    const Points reach = reachable();
    const Points gives_liberty = empty() | (own - in_atari) | (enemy & in_atari);
    const Points ordinary = (gives_liberty.adjacent() & reach) - ko;
    if (!layout.has_treasures) return ordinary;
    winning = treasure_gaps(own) & reach;
    return ordinary | winning;
  }

  /// `stone` is a playable point, or nothing for a pass.
  HWY_INLINE Placement<F> place(const Points& stone) const {
    const Points around = stone.adjacent();
    Placement<F> next{own | stone, enemy, in_atari, {}, Points::nothing(), Flag::all(false)};
    if (!(around & in_atari).any().none()) capture_and_rescue(around, next);
    next.new_ataris = find_ataris(stone, around, next);
    next.in_atari = next.in_atari | next.new_ataris;
    return next;
  }

  /// Carries a placement out and hands the move over.
  HWY_INLINE void advance(Flag lanes, const Points& stone, const Placement<F>& next) {
    if (layout.has_dragons) pay_for_births(lanes, stone);
    own = select(lanes, next.enemy, own);
    enemy = select(lanes, next.own, enemy);
    in_atari = select(lanes, next.in_atari, in_atari);
    ko = select(lanes, next.ko, ko);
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
  HWY_INLINE void capture_and_rescue(const Points& around, Placement<F>& next) const {
    const Points captured = flood(around, enemy & in_atari);
    const Points rescued = flood(around | captured.adjacent(), own & in_atari);
    next.enemy = enemy - captured;
    next.in_atari = in_atari - (captured | rescued);
    next.captures = captured.any();
    const Flag has_company = ((around & layout.open) - enemy).any();
    next.ko = captured.where(!(has_company | captured.several()));
  }

  /// Walks the stone's chain and then each enemy chain beside it, until it ends or shows a second
  /// liberty. A lane goes on to its next chain without waiting for the other lanes.
  HWY_INLINE Points find_ataris(const Points& stone, const Points& around,
                                const Placement<F>& next) const {
    const Points free = layout.open - (next.own | next.enemy);
    Points suspects = (stone | (around & next.enemy)) - free.adjacent_twice();
    Flag walking = (suspects & stone).any();
    Points chain = stone;
    Points friends = next.own;
    Points found = Points::nothing();
    while (!(walking | suspects.any()).none()) {
      chain = select(walking, chain, suspects.some_point());
      friends = select(walking, friends, next.enemy);
      chain.spread(friends);
      const Points border = chain.adjacent();
      const Flag safe = (border & free).several();
      const Points more = (border & friends) - chain;
      walking = more.any() - safe;
      chain = chain | more;
      found = select(walking | safe, found, found | chain);
      suspects = suspects - chain;
    }
    return found;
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
