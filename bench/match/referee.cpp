#include "bench/match/referee.h"

#include <fmt/format.h>

#include <algorithm>

#include "bench/match/opening.h"
#include "engine/endgame/result.h"
#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/syntax.h"

namespace fafnir::match {
namespace {

using gtp::RemoteFault;

/// The simple ko lets a game go round for ever.
constexpr int most_moves_per_point = 5;

/// The end of a game that is not played out.
struct Loss {
  Color loser;
  /// SGF's letter: R for a resignation, T for time and F for any other forfeit.
  char letter;
  std::string ending;
  std::string reason;
};

std::string ending_of(const RemoteFault& fault) {
  if (fault.kind() == RemoteFault::Kind::error) return "error";
  return fault.kind() == RemoteFault::Kind::hang ? "hang" : "crash";
}

std::string on_one_line(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' '; }, ' ');
  return text;
}

class Referee {
 public:
  Referee(const MatchConfig& config, int number, std::array<GtpPlayer, 2>& players)
      : config_(config), players_(players), game_(opening_of(config, number)) {
    record_.number = number;
    if (config.time) clocks_.values.fill(Clock(*config.time));
  }

  PlayedGame run() {
    if (const std::optional<Loss> loss = play_out()) {
      record_loss(*loss);
    } else {
      record_final_score();
    }
    sgf::Notes notes{record_.result};
    for (const Color color : both_colors) {
      notes.players[color] = on_one_line(config_.commands[side(color)]);
      if (record_.result.front() == player_name(color).front()) record_.winner = side(color);
    }
    sgf::Tree tree = sgf::tree_for(game_, notes);
    sgf::add_comment(tree[tree.size() - 1], record_.reason);
    return {record_, sgf::to_text(tree)};
  }

 private:
  Side side(Color color) const { return MatchConfig::side_of(color, record_.number); }

  /// Whoever was spoken to last is to blame for a fault.
  GtpPlayer& address(Color color) {
    addressed_ = color;
    return players_[side(color)];
  }

  std::optional<Loss> play_out() {
    const int most_moves = most_moves_per_point * game_.layout().size.area();
    try {
      for (const Color color : both_colors) address(color).begin(game_, config_.time);
      while (!game_.is_over() && game_.move_count() < most_moves) {
        if (auto loss = take_turn(game_.position().to_move())) return loss;
      }
      return std::nullopt;
    } catch (const RemoteFault& fault) {
      return Loss{addressed_, 'F', ending_of(fault), fault.what()};
    }
  }

  std::optional<Loss> take_turn(Color mover) {
    const std::optional<std::string> word = timed_choice(mover);
    if (!word) return Loss{mover, 'T', "time", "its clock ran out"};
    if (lower_case(*word) == "resign") return Loss{mover, 'R', "resignation", "it resigned"};
    try {
      game_.play(mover, parse_move(*word));
    } catch (const Refusal& refusal) {
      return Loss{mover, 'F', "illegal move", refusal.what()};
    }
    if (!game_.is_over()) address(opponent(mover)).tell(mover, game_.position().last_move());
    return std::nullopt;
  }

  /// Nothing if the clock runs out.
  std::optional<std::string> timed_choice(Color mover) {
    std::optional<Clock>& clock = clocks_[mover];
    GtpPlayer& player = address(mover);
    if (clock) player.tell_time(mover, *clock);
    const double start = system::steady_seconds();
    std::string word;
    try {
      word = player.choose(game_, clock ? std::optional(clock->limit()) : std::nullopt);
    } catch (const RemoteFault& fault) {
      if (clock && fault.kind() == RemoteFault::Kind::hang) return std::nullopt;
      throw;
    }
    const double seconds = system::steady_seconds() - start;
    Effort& effort = record_.efforts[side(mover)];
    effort = {effort.moves + 1, effort.seconds + seconds};
    if (clock && !clock->charge(seconds)) return std::nullopt;
    return word;
  }

  void record_loss(const Loss& loss) {
    record_.result = fmt::format("{}+{}", loss.loser == black ? 'W' : 'B', loss.letter);
    record_.ending = loss.ending;
    record_.reason = fmt::format("{} loses: {}.", player_name(loss.loser), loss.reason);
    if (loss.letter != 'R') players_[side(loss.loser)].dismiss();
  }

  void record_final_score() {
    Scorer scorer(available_kernels().front());
    record_.result = result_of(game_, scorer);
    record_.reason = explain_result(game_, scorer);
    record_.ending = game_.is_over() ? "count" : "move limit";
    if (game_.position().winner()) record_.ending = "treasure";
  }

  const MatchConfig& config_;
  std::array<GtpPlayer, 2>& players_;
  Game game_;
  ByColor<std::optional<Clock>> clocks_;
  Color addressed_ = black;
  Record record_;
};

}  // namespace

PlayedGame referee_game(const MatchConfig& config, int number, std::array<GtpPlayer, 2>& players) {
  return Referee(config, number, players).run();
}

}  // namespace fafnir::match
