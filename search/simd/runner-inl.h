// Runs a batch of playouts, one in each lane.

#if defined(FAFNIR_RUNNER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FAFNIR_RUNNER_INL_H
#undef FAFNIR_RUNNER_INL_H
#else
#define FAFNIR_RUNNER_INL_H
#endif

#include <hwy/highway.h>

#include <span>

#include "search/playout/playout.h"
#include "search/simd/policy-inl.h"

HWY_BEFORE_NAMESPACE();
namespace fafnir::HWY_NAMESPACE {

/// A lane whose game has ended takes the next playout of the batch.
template <class F, template <class> class MovePolicy>
class Runner {
 public:
  using Points = Plane<F>;
  using Words = typename Points::Words;
  using Flag = typename Points::Flag;

  explicit Runner(std::span<Playout> playouts)
      : board_(playouts.front().start->layout()),
        policy_(board_),
        longest_(Words::all(3 * playouts.front().start->layout().size.area())),
        waiting_(playouts) {}

  HWY_NOINLINE void run() {
    for (int lane = 0; lane < Words::count; ++lane) start_next(lane);
    while (!busy_.none()) {
      const Flag won = step();
      const Flag ended = busy_ & (won | (Words::all(1) < passes_) | !(moves_ < longest_));
      if (!ended.none()) finish(ended, won);
    }
  }

 private:
  /// Returns the lanes in which a treasure fell.
  HWY_INLINE Flag step() {
    random_ = next_random(random_);
    Points winning = Points::nothing();
    const Points playable = board_.playable(winning);
    const Points stone =
        policy_.candidates(board_, playable, winning, random_).random_point(random_, busy_);
    Placement<F> next;
    board_.place(stone, next);
    const Flag moved = policy_.accept(board_, stone, next);

    const Flag is_blacks = moved & board_.black_to_move;
    HWY_UNROLL(8)
    for (int i = 0; i < F::words; ++i) {
      black_first_[i] = black_first_[i] | stone[i].without(played_[i]).where(is_blacks);
      played_[i] = played_[i] | stone[i].where(moved);
    }
    passes_ = select(moved, (passes_ + Words::all(1)).unless(stone.any()), passes_);
    moves_ = moves_ + Words::all(1).where(moved);
    board_.advance(moved, stone, next);
    return board_.layout.has_treasures ? (stone & winning).any() : Flag::all(false);
  }

  void start_next(int lane) {
    const Flag only = Flag::only(lane);
    busy_ = select(only, Flag::all(!waiting_.empty()), busy_);
    if (waiting_.empty()) return;
    Playout& playout = waiting_.front();
    waiting_ = waiting_.subspan(1);
    running_[lane] = &playout;

    board_.load(only, *playout.start, playout.treasures_fall);
    policy_.load(only, *playout.start);
    random_ = select(only, Words::all(playout.seed | 1), random_);
    passes_ = passes_.unless(only);
    moves_ = moves_.unless(only);
    played_ = played_.where(!only);
    black_first_ = black_first_.where(!only);
  }

  Points area_of(const Points& stones) const {
    return stones | (stones.adjacent() & board_.empty());
  }

  HWY_NOINLINE void finish(Flag ended, Flag won) {
    const Points black_area = area_of(select(board_.black_to_move, board_.own, board_.enemy));
    const Points white_area = area_of(select(board_.black_to_move, board_.enemy, board_.own));
    const Words margin = black_area.count() - white_area.count();
    while (!ended.none()) {
      const int lane = ended.first_lane();
      ended = ended - Flag::only(lane);
      Playout& playout = *running_[lane];
      playout.winner.reset();
      if (won.has(lane)) playout.winner = board_.black_to_move.has(lane) ? white : black;
      playout.area_margin = static_cast<int>(margin[lane]);
      playout.moves = static_cast<int>(moves_[lane]);
      playout.played_first = {black_first_.in_lane(lane), (played_ - black_first_).in_lane(lane)};
      if (playout.wants_final_board) {
        playout.final_area = {black_area.in_lane(lane), white_area.in_lane(lane)};
      }
      start_next(lane);
    }
  }

  LaneBoard<F> board_;
  MovePolicy<F> policy_;
  Points played_ = Points::nothing();
  Points black_first_ = Points::nothing();
  Words random_ = Words::zero();
  Words passes_ = Words::zero();
  Words moves_ = Words::zero();
  /// Playouts know only the simple ko, so a longer cycle has to be cut off.
  Words longest_;
  Flag busy_ = Flag::all(false);
  std::array<Playout*, Words::count> running_{};
  std::span<Playout> waiting_;
};

template <class F>
void run_folded(std::span<Playout> playouts, PlayoutPolicy policy) {
  if (policy == PlayoutPolicy::uniform) {
    Runner<F, UniformPolicy>(playouts).run();
  } else {
    Runner<F, TacticalPolicy>(playouts).run();
  }
}

inline void run_playouts(std::span<Playout> playouts, PlayoutPolicy policy) {
  if (playouts.empty()) return;
  const BoardSize size = playouts.front().start->layout().size;
  if (SmallFolding::fits(size)) {
    run_folded<SmallFolding>(playouts, policy);
  } else if (MediumFolding::fits(size)) {
    run_folded<MediumFolding>(playouts, policy);
  } else {
    run_folded<LargeFolding>(playouts, policy);
  }
}

inline Bitboard shape_points(const Position& position) {
  using Points = Plane<LargeFolding>;
  const Points a = Points::all(position.stones(black));
  const Points b = Points::all(position.stones(white));
  const Points open = Points::all(position.layout().open);
  const Points empty = open - (a | b);
  Points shapes;
  HWY_UNROLL(1)
  for (int i = 0; i < Points::size; ++i) {
    shapes[i] = empty[i] & good_shapes(surroundings(a, i), surroundings(b, i),
                                       surroundings(empty, i), surroundings(open, i));
  }
  return shapes.in_lane(0);
}

}  // namespace fafnir::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
