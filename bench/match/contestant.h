#pragma once

#include <optional>

#include "bench/match/fingerprint.h"
#include "bench/match/terms.h"
#include "gtp/remote_engine.h"

namespace fafnir::match {

/// Speaks to any GTP engine about a game, in the best words that it knows. All functions may
/// throw a RemoteFault.
class Contestant {
 public:
  Contestant(std::string command, double patience)
      : command_(std::move(command)), patience_(patience) {}

  /// Starts the program if it is not running, and brings it to this game.
  void begin(const Game& game, const std::optional<TimeControl>& time);
  /// Once it has begun a game.
  Fingerprint fingerprint();
  void tell(Color color, Move move);
  void tell_time(Color color, const Clock& clock);
  /// The engine's word for its move. Without a limit in seconds, the usual patience applies.
  std::string choose(const Game& game, std::optional<double> limit);
  /// Ends the program, so that the next game gets a fresh one.
  void dismiss() { engine_.reset(); }

 private:
  bool knows_variants() const { return engine_->knows("fafnir-variant"); }
  void agree_on_board(const Game& game);
  void agree_on_variant(const Game& game);
  void place_handicap(const Bitboard& stones);

  std::string command_;
  double patience_;
  std::optional<gtp::RemoteEngine> engine_;
};

}  // namespace fafnir::match
