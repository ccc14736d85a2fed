#include "engine/endgame/pass_policy.h"

#include "engine/endgame/endgame_features.h"
#include "engine/endgame/vital_points.h"
#include "search/tactics/tactics.h"
#include "search/tactics/treasure_solver.h"

namespace fafnir {
namespace {

// Penalties, in the search's utility. Playouts are a little afraid of every invasion, which a
// needless stone cures; a real threat makes a far larger difference than these.
constexpr float slight = 0.04F;
constexpr float mild = 0.1F;
constexpr float strong = 0.2F;
/// A certain result gives way only to a move that is likely to reverse it.
constexpr float decisive = 0.45F;

/// With more undecided points than this, a pass is not worth the scorer's time.
constexpr int undecided_when_late = 12;

/// An opponent who has passed so often in a row thinks that the game is over.
constexpr int passes_to_take_a_hint = 4;

bool has_opponent_finished(const Game& game, Color mover) {
  int passes = 0;
  for (auto turn = game.turns().rbegin(); turn->is_move && passes < passes_to_take_a_hint; ++turn) {
    if (turn->mover() == mover) continue;
    if (!turn->move().is_pass()) break;
    ++passes;
  }
  return passes == passes_to_take_a_hint;
}

void discourage(Question& question, const Bitboard& points, float penalty) {
  for (const Point point : points) {
    if (question.allows(point)) question.penalty[point] = penalty;
  }
}

void discourage_pass(Question& question, float penalty) {
  question.penalty[Move::pass().point()] = penalty;
}

/// Where stones count as they stand, a second pass can win a game that would be lost in play.
void allow_winning_pass(Question& question) {
  const Position& position = question.position;
  if (question.utility.rules.removes_dead_stones || position.passes() == 0) return;
  const double margin = question.utility.margin_as_it_stands(position);
  if (margin_for(position.to_move(), margin) > 0 && !question.allows(Move::pass())) {
    discourage_pass(question, decisive);
  }
}

/// The policy once the game is nearly over.
class LatePassPolicy {
 public:
  LatePassPolicy(Question& question, const Game& game, Scorer& scorer)
      : question_(question),
        position_(question.position),
        mover_(position_.to_move()),
        prey_(scorer.life_status(game).status.dead & position_.stones(opponent(mover_))),
        features_(position_, scorer.life_status(game)),
        rescues_(moves_into_seki(position_, scorer.life_status(game).doubtful) &
                 question.allowed_points()),
        prisoners_(free_captures(position_, scorer.life_status(game).sekis)),
        opponent_has_finished_(has_opponent_finished(game, mover_)),
        to_settle_(vital_points(position_, scorer.life_status(game), scorer) &
                   question.allowed_points()),
        has_seki_(scorer.life_status(game).status.seki.any()),
        has_unsettled_(scorer.life_status(game).unsettled.any()),
        margin_(scorer.final_score(game).margin) {}

  void apply(bool must_capture_dead) {
    question_.endgame = true;
    // Whoever passes must expect a pass in reply, and then the count is what the scorer says.
    const bool is_winning = margin_for(mover_, margin_) > 0;
    const bool enemy_passed = position_.passes() > 0;
    if (enemy_passed || !is_winning) question_.margin_after_pass = margin_;

    const Bitboard to_do = unfinished_business(enemy_passed);
    // A count that hangs on an open fight is not lost yet, however often the opponent passes.
    const bool may_fight_on = !is_winning && has_unsettled_;
    const bool is_lost = to_do.none() && !is_winning && !may_fight_on;
    discourage(question_, position_.playable() - to_do, is_lost ? decisive : strong);
    discourage(question_, features_.shaky - to_do, mild);
    // An evaluator that misjudges a seki finds hope in any move at all.
    const bool has_prey = must_capture_dead && prey_.any();
    const bool has_false_hope = to_do.none() && has_seki_ && !has_prey;
    leave_alone(has_false_hope ? position_.playable() - features_.shaky
                               : features_.in_seki - to_do);
    discourage_pass(question_, to_do.any() ? strong : 0);

    if (has_prey && capture_dead_first()) return;
    if ((enemy_passed && is_winning) || (opponent_has_finished_ && !may_fight_on)) {
      if (to_do.none()) end_the_game();
    } else if (features_.treasure_in_reach[opponent(mover_)] ||
               (features_.treasure_in_reach[mover_] && !is_winning)) {
      discourage(question_, position_.playable() - own_eyes(position_) - features_.in_seki, 0);
      discourage_pass(question_, is_winning ? slight : strong);
    }
  }

 private:
  Bitboard unfinished_business(bool enemy_passed) const {
    const bool dame_are_points = question_.utility.rules.scoring == ScoringRule::area;
    Bitboard points = features_.useful;
    if (enemy_passed && !dame_are_points) points &= features_.undecided;
    if (!dame_are_points) points |= prisoners_;
    if (to_settle_.any() && !opponent_has_finished_) points = to_settle_;
    if (rescues_.any()) points = rescues_;
    return points & question_.allowed_points();
  }

  /// The search is wrong about such points, but the seki reader knows nothing of treasures.
  void leave_alone(const Bitboard& points) {
    discourage(question_, points, decisive);
    if (position_.layout().treasures.none()) question_.bar(points);
  }

  /// Returns false if there is no sound way to go about it.
  bool capture_dead_first() {
    const Bitboard ways = (flood(prey_, position_.empty() | prey_) & question_.allowed_points()) -
                          own_eyes(position_);
    if (ways.none()) return false;
    discourage(question_, ways, slight);
    discourage(question_, ways & prey_.adjacent(), 0);
    question_.bar(Move::pass());
    return true;
  }

  /// A treasure that can be forced is still taken, as that leaves no dead stone to argue about.
  void end_the_game() {
    if (find_forced_capture(position_, question_.allowed_points(), 5)) return;
    question_.bar(position_.playable());
  }

  Question& question_;
  const Position& position_;
  Color mover_;
  /// The enemy's dead stones.
  Bitboard prey_;
  EndgameFeatures features_;
  Bitboard rescues_;
  /// The moves that take a prisoner inside a seki.
  Bitboard prisoners_;
  bool opponent_has_finished_;
  Bitboard to_settle_;
  bool has_seki_;
  bool has_unsettled_;
  double margin_;
};

}  // namespace

void apply_pass_policy(Question& question, const Game& game, Ending ending, Scorer& scorer) {
  const Position& position = question.position;
  const Color mover = position.to_move();
  const EndgameFeatures features(position, scorer.quick_life_status(position));
  const Bitboard open = features.useful & features.undecided & question.allowed_points();

  const bool is_opening = position.stones_placed(mover) == 0 && open.any();
  const bool is_late = open.none() || features.undecided.count() <= undecided_when_late;
  const bool pass_may_save =
      position.passes() > 0 && position.winning_points(opponent(mover)).any();
  if (!is_opening && (is_late || pass_may_save)) {
    LatePassPolicy(question, game, scorer)
        .apply(ending == Ending::clean_up || !game.rules().removes_dead_stones);
  } else {
    discourage(question, position.playable() & (features.claimed[black] | features.claimed[white]),
               slight);
    discourage(question, features.in_seki, strong);
    question.bar(Move::pass());
  }
  if (ending == Ending::by_agreement) allow_winning_pass(question);
}

}  // namespace fafnir
