#include "bench/match/gtp_player.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/system/checksum.h"
#include "rules/base/text.h"
#include "rules/notation.h"

namespace fafnir::match {

void GtpPlayer::begin(const Game& game, const std::optional<TimeControl>& time) {
  if (!engine_) {
    engine_.emplace(command_, timeout_);
    agree_on_board(game);
  }
  engine_->ask("clear_board");
  engine_->ask(fmt::format("komi {}", game.komi()));
  if (time) {
    engine_->ask(
        fmt::format("time_settings {:.0f} {:.0f} {}", time->main_time, time->period, time->count));
  }
  if (game.handicap() > 0) place_handicap(game.turns().front().position.stones(black));
  for (const Turn& turn : game.turns()) {
    if (turn.is_move) tell(turn.mover(), turn.move());
  }
}

Fingerprint GtpPlayer::fingerprint() {
  Fingerprint fingerprint = files_named_by(command_);
  if (engine_->knows("version")) fingerprint["version"] = system::checksum(engine_->ask("version"));
  if (!engine_->knows("fafnir-checksums")) return fingerprint;
  // These reach through a wrapper script, or to another machine.
  const std::string reply = engine_->ask("fafnir-checksums");
  for (const std::string_view line : split(reply, "\n")) {
    const auto words = split(line);
    if (words.size() == 2) fingerprint[std::string(words[0])] = words[1];
  }
  return fingerprint;
}

void GtpPlayer::agree_on_board(const Game& game) {
  if (knows_variants()) agree_on_variant(game);
  const BoardSize size = game.layout().size;
  engine_->ask(size.is_square()
                   ? fmt::format("boardsize {}", size.width)
                   : fmt::format("rectangular_boardsize {} {}", size.width, size.height));
  if (knows_variants()) {
    engine_->ask(fmt::format("fafnir-rules {}", game.rules().name));
  } else if (engine_->knows("kgs-rules") && game.rules().removes_dead_stones) {
    std::string name(game.rules().name);
    std::replace(name.begin(), name.end(), '-', '_');
    engine_->ask("kgs-rules " + name);
  }
}

void GtpPlayer::agree_on_variant(const Game& game) {
  const Layout& layout = game.layout();
  // By way of the largest board, which every variant and layout fits.
  engine_->ask("fafnir-variant go");
  engine_->ask(fmt::format("boardsize {}", max_board_side));
  engine_->ask(fmt::format("fafnir-variant {}", game.spec().variant.name));
  if (layout.treasures.any()) engine_->ask("fafnir-treasures " + to_string(layout.treasures));
  if (!layout.dragons) return;
  for (const Color color : both_colors) {
    engine_->ask(
        fmt::format("fafnir-nests {} {}", to_string(color), to_string(layout.nests[color])));
    engine_->ask(fmt::format("fafnir-eggs {} {}", to_string(color), layout.eggs[color]));
  }
}

void GtpPlayer::place_handicap(const Bitboard& stones) {
  if (engine_->knows("set_free_handicap")) {
    engine_->ask("set_free_handicap " + to_string(stones));
  } else {
    for (const Point point : reading_order(stones)) tell(black, point);
  }
}

void GtpPlayer::tell(Color color, Move move) {
  engine_->ask(fmt::format("play {} {}", to_string(color), to_string(move)));
}

void GtpPlayer::tell_time(Color color, const Clock& clock) {
  const std::optional<std::string> left = time_left_of(clock);
  if (!left || !engine_->knows("time_left")) return;
  engine_->ask(fmt::format("time_left {} {}", to_string(color), *left));
}

std::string GtpPlayer::choose(const Game& game, std::optional<double> limit) {
  const Color mover = game.position().to_move();
  std::string line = "genmove " + to_string(mover);
  if (!game.spec().variant.is_plain_go() && !knows_variants() &&
      engine_->knows("restricted_genmove")) {
    const Bitboard legal = game.legal_points(mover);
    if (legal.none()) {
      tell(mover, Move::pass());
      return "pass";
    }
    line = fmt::format("restricted_{} {}", line, to_string(legal));
  }
  return engine_->ask(line, limit.value_or(timeout_));
}

}  // namespace fafnir::match
