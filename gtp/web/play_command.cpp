#include "gtp/web/play_command.h"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/system/child.h"
#include "engine/system/system.h"
#include "engine/table.h"
#include "gtp/web/site.h"
#include "rules/text.h"

namespace fafnir::web {
namespace {

/// Always the same, because a browser keeps a page's saved game by its port.
constexpr int default_port = 8361;
constexpr int newcomers_level = 3;

bool has_any(const CommandLine& line, std::initializer_list<const char*> names) {
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return line.has(name); });
}

/// With no game asked for, a short one that shows what Fafnir is about.
std::string first_game(const CommandLine& line, Options options) {
  const bool names_game = has_any(line, {"variant", "size", "komi", "rules", "handicap"});
  const bool names_effort = has_any(line, {"level", "seconds", "playouts"});
  if (!names_game) {
    options.game.set_variant("treasure");
    options.game.size = {9, 9};
  }
  return nlohmann::json{{"sgf", Table(options, [](std::string_view /*line*/) {}).sgf()},
                        {"level", names_effort ? options.level.number() : newcomers_level},
                        {"names_game", names_game},
                        {"names_level", names_effort}}
      .dump();
}

/// Each request gets a fresh engine, and says which game it means.
Options for_any_game(Options options) {
  options.game = {};
  options.handicap = 0;
  options.ponder = options.sabaki = false;
  return options;
}

}  // namespace

std::vector<OptionHelp> play_options() {
  return {{"port", "N", fmt::format("default {}; 0 takes any free one", default_port)},
          {"no-browser", "", "only print the address"}};
}

void run_play(const CommandLine& line) {
  const Options options = read_options(line);
  int port = default_port;
  line.with("port", [&](auto number) { port = parse_int(number, "the value", 0, 65535); });
  // A line for each search would give the engine's thoughts away.
  if (!has_any(line, {"log-level", "log-file"})) spdlog::set_level(spdlog::level::warn);

  Site site(for_any_game(options), first_game(line, options), port);
  system::print(fmt::format("The board is at {} (Ctrl-C stops Fafnir)\n", site.url()));
  if (!line.has("no-browser") && !system::open_in_browser(site.url())) {
    system::print("Open that address in your browser.\n");
  }
  site.serve();
}

}  // namespace fafnir::web
