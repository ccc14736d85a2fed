#include <utility>

#include "app/engine_options.h"
#include "app/subcommands.h"
#include "bench/speed_report.h"
#include "rules/handicap.h"

namespace fafnir {
namespace {

struct BenchSettings {
  PlayoutPolicy policy = PlayoutPolicy::uniform;
  bench::Plan plan;
};

PlayoutPolicy parse_policy(std::string_view name) {
  if (name == "uniform") return PlayoutPolicy::uniform;
  if (name == "search") return PlayoutPolicy::tactical;
  throw Refusal("unknown policy " + quote(name) + ": use uniform or search");
}

OptionTable<BenchSettings> bench_table() {
  return {"This command",
          {{{"policy", "NAME", "for playouts: uniform (default), or search for the search's own"},
            [](auto& bench, const auto& name) { bench.policy = parse_policy(name); }},
           {{"repeats", "N", "the measurements that share the time; default 3"},
            [](auto& bench, const auto& n) { bench.plan.repeats = int_option(n, 1, 1000); }},
           {{"json", "", "print one JSON object"},
            [](auto& bench, const auto& /*on*/) { bench.plan.as_json = true; }}}};
}

/// The chosen variant and size, or else all the standard ones.
std::vector<GameSpec> games_for_table(const CommandLine& line, const Options& options) {
  const GameSpec& chosen = options.game;
  std::vector<BoardSize> sizes{{9, 9}, {13, 13}, {19, 19}};
  if (line.has("size")) sizes = {chosen.size};
  std::vector<GameSpec> games;
  for (const Variant& variant : variants) {
    if (line.has("variant") && variant != chosen.variant) continue;
    for (const BoardSize size : sizes) {
      GameSpec& game = games.emplace_back(chosen);
      game.size = size;
      if (!line.has("variant")) game.set_variant(variant.name);
      if (line.has("rules")) game.rules = chosen.rules;
      new_game(game, options.handicap);  // Refuses now what would break the table off.
    }
  }
  return games;
}

void run_bench(const CommandLine& line) {
  Options options = read_options(line);
  auto [policy, plan] = bench_table().read(line);
  // Engines are compared by the core.
  if (!line.has("threads")) plan.most_threads = std::exchange(options.search.threads, 1);
  constexpr double seconds_in_table = 0.6;
  plan.seconds =
      options.seconds.value_or(line.words().empty() ? seconds_in_table : Options::default_seconds);
  if (line.words().empty())
    return bench::print_table(games_for_table(line, options), options, plan);
  bench::print_speed(line.words().front(), options, policy, plan);
}

}  // namespace

Subcommand bench_command() {
  return {"bench",
          "bench [playouts|search|network]",
          "measure speed",
          1,
          with_engine_options({bench_table().group()}),
          run_bench};
}

}  // namespace fafnir
