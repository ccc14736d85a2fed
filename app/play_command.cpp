#include <spdlog/spdlog.h>

#include <algorithm>

#include "app/engine_options.h"
#include "app/record_file.h"
#include "app/subcommands.h"
#include "engine/game_session.h"
#include "engine/system/subprocess.h"
#include "engine/system/system.h"
#include "rules/base/text.h"
#include "web/site.h"
#include "web/start.h"

namespace fafnir {
namespace {

/// Always the same, because a browser keeps a page's saved game by its port.
constexpr int default_port = 8361;

bool has_any(const CommandLine& line, std::initializer_list<const char*> names) {
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return line.has(name); });
}

std::string first_game(const CommandLine& line, Options options) {
  const bool has_file = !line.words().empty();
  const bool names_game =
      has_file || has_any(line, {"variant", "size", "komi", "rules", "handicap"});
  const bool names_effort = has_any(line, {"level", "seconds", "playouts"});
  if (!names_game) web::choose_newcomers_game(options.game);
  GameSession session(
      options, [](std::string_view text) { system::write_stderr(std::string(text) + '\n'); });
  if (has_file) open_record(session, line, line.words().front());
  const int level = names_effort ? options.level.number() : web::newcomers_level;
  return web::Start{session.sgf(), has_file, level, names_game, names_effort}.json();
}

/// Each request gets a fresh engine, and says which game it means.
Options for_any_game(Options options) {
  options.game = {};
  options.handicap = 0;
  options.ponder = options.sabaki = false;
  return options;
}

struct PlaySettings {
  int port = default_port;
  bool opens_browser = true;
};

OptionTable<PlaySettings> play_table() {
  return {"This command",
          {{{"port", "N", fmt::format("default {}; 0 takes any free one", default_port)},
            [](auto& play, const auto& n) { play.port = int_option(n, 0, 65535); }},
           {{"no-browser", "", "only print the address"},
            [](auto& play, const auto& /*on*/) { play.opens_browser = false; }}}};
}

/// It runs until the process is stopped.
void run_play(const CommandLine& line) {
  const Options options = read_options(line);
  const PlaySettings settings = play_table().read(line);
  // A line for each search would give the engine's thoughts away.
  if (!has_any(line, {"log-level", "log-file"})) spdlog::set_level(spdlog::level::warn);

  web::Site site(for_any_game(options), first_game(line, options), settings.port);
  system::print(fmt::format("The board is at {} (Ctrl-C stops Fafnir)\n", site.url()));
  if (settings.opens_browser && !system::open_in_browser(site.url())) {
    system::print("Open that address in your browser.\n");
  }
  site.serve();
}

}  // namespace

Subcommand play_command() {
  return {"play",
          "play [FILE]",
          "play or study on a board in the browser",
          1,
          with_engine_options({play_table().group()}),
          run_play};
}

}  // namespace fafnir
