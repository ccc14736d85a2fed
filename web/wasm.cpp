// What static/worker.js calls. A page without special headers has no threads, so the worker itself
// searches, and is ended if nobody waits for it any more.

#include <spdlog/spdlog.h>

#include <random>

#include "engine/game_session.h"
#include "web/exchange.h"
#include "web/start.h"

namespace {

/// Stays within what a phone gives a tab.
constexpr int megabytes = 96;

fafnir::Options browsers_options() {
  spdlog::set_level(spdlog::level::off);
  fafnir::Options options;
  options.memory = fafnir::MemoryPlan(megabytes, 1);
  options.search.tree_bytes = options.memory.tree_bytes(0);
  options.search.threads = 0;
  options.search.seed = std::random_device()();
  return options;
}

/// It lasts until the next call.
const char* kept(std::string text) {
  static std::string last;
  last = std::move(text);
  return last.c_str();
}

}  // namespace

/// As `GET /start`.
extern "C" const char* fafnir_start() {
  fafnir::Options options = browsers_options();
  fafnir::web::choose_newcomers_game(options.game);
  fafnir::GameSession session(options, [](std::string_view /*line*/) {});
  return kept(fafnir::web::Start{session.sgf()}.json());
}

/// As `POST /gtp`.
extern "C" const char* fafnir_exchange(const char* commands) {
  std::string replies;
  fafnir::web::exchange(browsers_options(), commands, [&](std::string_view text) {
    replies += text;
    return true;
  });
  return kept(std::move(replies));
}
