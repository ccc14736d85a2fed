#pragma once

#include <optional>

#include "bench/match/config.h"
#include "bench/match/fingerprint.h"
#include "bench/match/remote_engine.h"

namespace fafnir::match {

/// Speaks to any GTP engine about a game, in the best words that it knows. All functions may
/// throw a RemoteFault.
class GtpPlayer {
 public:
  GtpPlayer(std::string command, double timeout)
      : command_(std::move(command)), timeout_(timeout) {}

  /// Starts the program if it is not running, and brings it to this game.
  void begin(const Game& game, const std::optional<TimeControl>& time);
  /// Once it has begun a game.
  Fingerprint fingerprint();
  void tell(Color color, Move move);
  void tell_time(Color color, const Clock& clock);
  /// The engine's word for its move. Without a limit in seconds, the usual timeout applies.
  std::string choose(const Game& game, std::optional<double> limit);
  /// Ends the program, so that the next game gets a fresh one.
  void dismiss() { engine_.reset(); }

 private:
  bool knows_variants() const { return engine_->knows("fafnir-variant"); }
  void agree_on_board(const Game& game);
  void agree_on_variant(const Game& game);
  void place_handicap(const Bitboard& stones);

  std::string command_;
  double timeout_;
  std::optional<gtp::RemoteEngine> engine_;
};

}  // namespace fafnir::match
