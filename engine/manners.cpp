#include "engine/manners.h"

#include <cmath>

#include "engine/outlook.h"
#include "search/tactics.h"
#include "search/treasure_solver.h"

namespace fafnir {
namespace {

// Reluctances, in the search's utility. Playouts are a little afraid of every invasion, which a
// needless stone cures; a real threat makes a far larger difference than these.
constexpr float slight = 0.04F;
constexpr float mild = 0.1F;
constexpr float strong = 0.2F;
/// A certain result gives way only to a move that is likely to reverse it.
constexpr float decisive = 0.45F;

/// With more undecided points than this, a pass is not worth the judge's time.
constexpr int undecided_when_late = 12;

void discourage(Question& question, const Bitboard& points, float reluctance) {
  for (const Point point : points) {
    if (question.allows(point)) question.reluctance[point] = reluctance;
  }
}

void discourage_pass(Question& question, float reluctance) {
  question.reluctance[Move::pass().point()] = reluctance;
}

/// The simple ko allows longer cycles; the engine goes round one only once, or a little
/// longer to save a treasure.
void bar_cycles(Question& question, const Game& game) {
  if (game.rules().repetition != Repetition::simple_ko) return;
  const Position& position = question.position;
  const int enough = position.winning_points(opponent(position.to_move())).any() ? 4 : 2;
  for (const Point point : position.playable()) {
    if (game.occurrences(position.after(point)) >= enough) question.bar(point);
  }
}

/// Where stones count as they stand, a second pass can win a game that would be lost in play.
void allow_winning_pass(Question& question) {
  const Position& position = question.position;
  if (question.goal.rules.removes_dead_stones || position.passes() == 0) return;
  const double margin = question.goal.margin_as_it_stands(position);
  if (margin_for(position.to_move(), margin) > 0 && !question.allows(Move::pass())) {
    discourage_pass(question, decisive);
  }
}

class EndgameManners {
 public:
  EndgameManners(Question& question, const Game& game, Judge& judge)
      : question_(question),
        position_(question.position),
        mover_(position_.to_move()),
        prey_(judge.examine(game).status.dead & position_.stones(opponent(mover_))),
        outlook_(position_, judge.examine(game)),
        rescues_(moves_into_seki(position_, judge.examine(game).doubtful)),
        has_seki_(judge.examine(game).status.seki.any()),
        margin_(judge.verdict(game).margin) {}

  void apply(bool must_capture_dead) {
    question_.endgame = true;
    // Whoever passes must expect a pass in reply, and then the count is what the judge says.
    const bool is_winning = margin_for(mover_, margin_) > 0;
    const bool enemy_passed = position_.passes() > 0;
    if (enemy_passed || !is_winning) question_.margin_after_pass = margin_;

    const Bitboard to_do = unfinished_business(enemy_passed);
    const bool is_lost = to_do.none() && !is_winning;
    discourage(question_, position_.playable() - to_do, is_lost ? decisive : strong);
    discourage(question_, outlook_.shaky - to_do, mild);
    // An evaluator that misjudges a seki finds hope in any move at all.
    const bool has_prey = must_capture_dead && prey_.any();
    const bool has_false_hope = to_do.none() && has_seki_ && !has_prey;
    leave_alone(has_false_hope ? position_.playable() - outlook_.shaky : outlook_.in_seki - to_do);
    discourage_pass(question_, to_do.any() ? strong : 0);

    if (has_prey && capture_dead_first()) return;
    if (enemy_passed && is_winning) {
      if (to_do.none()) end_the_game();
    } else if (outlook_.treasure_in_reach[opponent(mover_)] ||
               (outlook_.treasure_in_reach[mover_] && !is_winning)) {
      discourage(question_, position_.playable() - own_eyes(position_) - outlook_.in_seki, 0);
      discourage_pass(question_, is_winning ? slight : strong);
    }
  }

 private:
  Bitboard unfinished_business(bool enemy_passed) const {
    const bool dame_are_points = question_.goal.rules.counting == Counting::area;
    Bitboard points = outlook_.useful;
    if (enemy_passed && !dame_are_points) points &= outlook_.undecided;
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
  Outlook outlook_;
  Bitboard rescues_;
  bool has_seki_;
  double margin_;
};

}  // namespace

Question well_mannered_question(const Game& game, Color mover, Ending ending, Judge& judge) {
  Question question(game, mover);
  bar_cycles(question, game);
  const Position& position = question.position;
  const Outlook outlook(position, judge.glance(position));
  const Bitboard open = outlook.useful & outlook.undecided & question.allowed_points();

  const bool is_opening = position.stones_placed(mover) == 0 && open.any();
  const bool is_late = open.none() || outlook.undecided.count() <= undecided_when_late;
  const bool pass_may_save =
      position.passes() > 0 && position.winning_points(opponent(mover)).any();
  if (!is_opening && (is_late || pass_may_save)) {
    EndgameManners(question, game, judge)
        .apply(ending == Ending::clean_up || !game.rules().removes_dead_stones);
  } else {
    discourage(question, position.playable() & (outlook.claimed[black] | outlook.claimed[white]),
               slight);
    discourage(question, outlook.in_seki, strong);
    question.bar(Move::pass());
  }
  if (ending == Ending::by_agreement) allow_winning_pass(question);
  return question;
}

bool should_resign(const Game& game, Color mover, const Candidate& best, const Judge& judge) {
  constexpr float hopeless_below = 0.03F;
  constexpr int visits_to_be_sure = 200;
  const Position position = game.position().with_turn(mover);
  const int area = game.layout().size.area();
  // A close game is played out and counted.
  const bool is_close = best.score_lead > -std::sqrt(static_cast<float>(area)) / 2;
  if (best.win_rate >= hopeless_below || best.visits < visits_to_be_sure || is_close ||
      best.move.is_pass()) {
    return false;
  }
  // A treasure is defended to the last: the enemy may not see how to take it.
  if (best.proof < 0 || position.winning_points(opponent(mover)).any()) return false;
  // Against a handicap, however it was placed, White's chances only show late.
  const int placed = position.stones_placed(mover);
  const bool had_head_start = game.handicap() > 0 || position.stones_placed(black) > placed + 1;
  const int patience = mover == white && had_head_start ? area / 4 : area / 8;
  if (placed < patience && 2 * position.occupied().count() < area) return false;
  return !Outlook(position, judge.glance(position)).treasure_in_reach[mover];
}

}  // namespace fafnir
