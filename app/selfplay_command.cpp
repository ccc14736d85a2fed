#include "app/selfplay_command.h"

#include <fmt/format.h>

#include "app/engine_options.h"
#include "app/subcommands.h"
#include "engine/system/files.h"
#include "engine/system/system.h"
#include "rules/notation.h"
#include "search/network/gumbel.h"

namespace fafnir {
namespace {

OptionTable<selfplay::Config> selfplay_table() {
  return {"This command",
          {{{"games", "N", "default 1000"},
            [](auto& config, const auto& n) { config.games = int_option(n, 1, 100'000'000); }},
           {{"out", "FOLDER", "where the training data goes; default selfplay"},
            [](auto& config, const auto& path) { config.folder = path; }},
           {{"sizes", "LIST", "sizes with their weights, such as 9:3,13:1; default 7 to 19"},
            [](auto& config, const auto& text) { config.mix.sizes = selfplay::parse_sizes(text); }},
           {{"variants", "LIST", "variants with their weights, such as treasure:2,balaur:1"},
            [](auto& config, const auto& text) {
              config.mix.variants = selfplay::parse_variants(text);
            }},
           {{"playouts", "N", "evaluations for a move that is recorded; default 32"},
            [](auto& config, const auto& n) {
              config.evaluations.usual = int_option(n, 1, GumbelSearch::most_evaluations);
            }},
           {{"playouts-by-size", "LIST", "in place of that on some sizes, such as 9:96,13:56"},
            [](auto& config, const auto& text) {
              config.evaluations.by_size = selfplay::parse_evaluations_by_size(text);
            }},
           {{"seed", "N", "default: that of the games in the folder, or else random"},
            [](auto& config, const auto& /*n*/) { config.has_seed = true; }},
           {{"shard", "K/N", "play only part K of N"},
            [](auto& config, const auto& text) { config.shard = Shard::parse(text); }}}};
}

selfplay::GameMix read_mix(const CommandLine& line, const Options& options) {
  for (const std::string one : {"size", "variant"}) {
    if (line.has(one) && line.has(one + 's'))
      throw Refusal(fmt::format("give --{0} or --{0}s, not both", one));
  }
  selfplay::GameMix mix;
  mix.game = options.game;
  mix.fixes_variant = line.has("variant");
  mix.fixes_rules = line.has("rules");
  mix.fixes_treasures = line.has("treasures");
  mix.fixes_eggs = line.has("eggs");
  for (const Color color : both_colors) {
    mix.fixes_nests[color] = line.has("nests") || line.has(to_string(color) + "-nests");
  }
  if (line.has("handicap")) mix.handicap = options.handicap;
  const bool is_fitted_to_a_board =
      mix.handicap || mix.fixes_treasures || mix.fixes_nests[black] || mix.fixes_nests[white];
  if (line.has("size") || is_fitted_to_a_board) mix.sizes = {options.game.size};
  return mix;
}

selfplay::DataFolder::Recipe recipe_of(const CommandLine& line, const selfplay::Config& config) {
  selfplay::DataFolder::Recipe recipe{{"playouts", std::to_string(config.evaluations.usual)}};
  for (const char* name :
       {"variant", "variants", "size", "sizes", "komi", "rules", "handicap", "treasures", "eggs",
        "nests", "black-nests", "white-nests", "playouts-by-size"}) {
    line.with(name, [&](auto value) { recipe[name] = lower_case(value); });
  }
  // By its place and not its weights, which a training run changes while it plays.
  line.with("network", [&](auto path) {
    recipe["network"] =
        std::filesystem::relative(system::Path(system::absolute_path(path)),
                                  system::Path(system::absolute_path(config.folder)))
            .generic_string();
  });
  return recipe;
}

void run_selfplay(const CommandLine& line) {
  system::print(selfplay::run(read_selfplay_config(line)));
}

}  // namespace

selfplay::Config read_selfplay_config(const CommandLine& line) {
  const Options options = read_options(line);
  selfplay::Config config;
  config.mix = read_mix(line, options);
  config.search = options.search;
  config = selfplay_table().read(line, config);
  config.recipe = recipe_of(line, config);
  return config;
}

Subcommand selfplay_command() {
  return {"selfplay",
          "selfplay",
          "play games to train a network on",
          0,
          {selfplay_table().group(), game_options().group(),
           search_options().group({"threads", "network", "isa"})},
          run_selfplay};
}

}  // namespace fafnir
