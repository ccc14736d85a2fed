#include "search/playout/priors.h"

#include "search/tactics/tactics.h"
#include "search/tuning.h"

namespace fafnir {
namespace {

class PriorWeights {
 public:
  PriorWeights(const Position& position, const Bitboard& moves)
      : position_(position),
        moves_(moves),
        own_(position.stones(position.to_move())),
        enemy_(position.stones(opponent(position.to_move()))),
        last_(Bitboard::of(position.last_move())) {}

  const PointMap<float>& prior_weights() const { return prior_weights_; }

  void add(const Bitboard& points, float prior_weight) {
    for (const Point point : points& moves_) prior_weights_[point] += prior_weight;
  }

  /// Distance is counted from the last stone's whole chain.
  void weigh_nearness() {
    const Bitboard one = widen(flood(last_, enemy_)) | (last_.block() & position_.layout().open);
    const Bitboard two = widen(one);
    add(one, tuning_.nearby);
    add(two, tuning_.nearby);
    add(widen(two), 0.1F);
  }

  /// Contact with the enemy counts where a friendly stone gives support.
  void weigh_shapes(const Kernels& kernels) {
    add(kernels.shape_points(position_), tuning_.shape);
    add(enemy_.adjacent() & own_.block(), tuning_.contact);
  }

  /// Where no stone is near, the third and fourth lines are worth most and the edge nothing.
  void weigh_lines() {
    const BoardSize size = position_.layout().size;
    const Bitboard lonely = moves_ - widen(widen(position_.occupied()));
    add(moves_ - Bitboard::whole(size, 1), tuning_.first_line);
    add(lonely - Bitboard::whole(size, 1), -0.4F);
    add(lonely - Bitboard::whole(size, 2), tuning_.lonely_second_line);
    add((lonely & Bitboard::whole(size, 2)) - Bitboard::whole(size, size.area() > 81 ? 4 : 5),
        0.2F);
  }

  void weigh_captures() {
    const Bitboard prey = enemy_ & position_.in_atari();
    const Bitboard hurt = own_ & position_.in_atari();
    add(prey.adjacent(), tuning_.capture);
    const Bitboard big_prey = prey & prey.adjacent();
    add(big_prey.adjacent(), 0.3F);
    add(flood(hurt.adjacent(), prey).adjacent(), 0.4F);
    for (const Point point : (hurt.adjacent() & moves_) - prey.adjacent()) {
      prior_weights_[point] += runs_into_ladder(position_, point) ? -0.5F : tuning_.escape;
    }
  }

  void weigh_ataris() {
    const Bitboard roomy = position_.empty().adjacent_twice();
    for (const Point point : moves_ - roomy) {
      const Bitboard lost = self_atari(position_, point);
      if (lost.any()) prior_weights_[point] -= lost.several() ? 0.8F : 0.4F;
    }
    for (const Bitboard& chain : components(flood(last_.block(), enemy_) - position_.in_atari())) {
      const Bitboard liberties = position_.liberties(chain);
      if (liberties.count() != 2) continue;
      for (const Point point : liberties& moves_) {
        prior_weights_[point] += starts_ladder(position_, point) ? tuning_.ladder : tuning_.atari;
      }
    }
  }

  /// A treasure that one side has to itself draws both: one to take it, one to dispute it.
  void weigh_treasures() {
    const Layout& layout = position_.layout();
    const Bitboard disputed = own_.adjacent() & enemy_.adjacent();
    const Bitboard courted = layout.treasures & position_.occupied().adjacent();
    add(layout.ring_of(layout.treasures - disputed), 0.2F);
    add(layout.ring_of(courted - disputed), 0.4F);
  }

  /// Births deserve a look. Growth far from the enemy that brings no new point in reach does not.
  void weigh_dragons() {
    const Layout& layout = position_.layout();
    if (!layout.dragons) return;
    const Bitboard growth = linked_to(own_);
    const Bitboard near_enemy = linked_to(linked_to(enemy_) & layout.open);
    add(moves_ - growth, 0.3F);
    add(moves_ - (near_enemy | linked_to(position_.empty() - growth)), -0.4F);
  }

 private:
  Bitboard widen(const Bitboard& points) const {
    return points | (points.adjacent() & position_.layout().open);
  }

  const Position& position_;
  const Bitboard& moves_;
  const Bitboard& own_;
  const Bitboard& enemy_;
  const Tuning& tuning_ = tuning_for(position_.layout());
  Bitboard last_;
  PointMap<float> prior_weights_;
};

}  // namespace

PointMap<float> prior_weights(const Position& position, const Bitboard& moves,
                              const Kernels& kernels) {
  PriorWeights sheet(position, moves);
  sheet.weigh_nearness();
  sheet.weigh_lines();
  sheet.weigh_captures();
  sheet.weigh_ataris();
  sheet.weigh_treasures();
  sheet.weigh_dragons();
  sheet.weigh_shapes(kernels);
  sheet.add(own_eyes(position), -1);
  return sheet.prior_weights();
}

}  // namespace fafnir
