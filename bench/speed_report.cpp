#include "bench/speed_report.h"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "bench/signature.h"
#include "bench/speed.h"
#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"

namespace fafnir::bench {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Game& game, const SearchOptions& search) {
  const BoardSize size = game.layout().size;
  return {{"variant", game.spec().variant.name},
          {"size", size.is_square() ? Json(size.width) : Json(to_string(size))},
          {"threads", search.threads},
          {"isa", search.kernels->isa}};
}

Json bench_playouts(const Options& options, PlayoutPolicy policy, double seconds) {
  const Game game = new_game(options.game, options.handicap);
  const PlayoutSpeed speed = measure_playouts(game, policy, options.search, seconds);
  Json result = describe(game, options.search);
  result["policy"] = policy == PlayoutPolicy::uniform ? "uniform" : "search";
  result["playouts_per_second"] = std::llround(speed.playouts_per_second);
  result["moves_per_playout"] = std::round(100 * speed.moves_per_playout) / 100;
  result["black_win_rate"] = std::round(1e4 * speed.black_win_rate) / 1e4;
  return result;
}

/// It measures playouts unless the options name another evaluator.
Json bench_search(Options options, double seconds) {
  options.search.evaluator = options.evaluator.value_or(EvaluatorKind::playouts);
  const Game game = new_game(options.game, options.handicap);
  Json result = describe(game, options.search);
  result["evaluator"] = name_of(options.search.evaluator);
  result["playouts_per_second"] = std::llround(measure_search(game, options.search, seconds));
  return result;
}

Json bench_network(const Options& options, double seconds) {
  const Game game = new_game(options.game, options.handicap);
  const Network& network = options.search.network();
  const double speed = measure_network(game, options.search, seconds);
  Json result = describe(game, options.search);
  result["blocks"] = network.blocks.size();
  result["channels"] = network.channels();
  result["evaluations_per_second"] = std::llround(speed);
  result["multiply_adds_per_second"] =
      std::llround(speed * static_cast<double>(network.multiply_adds(game.layout().size.area())));
  return result;
}

Json bench_one(const std::string& what, const Options& options, PlayoutPolicy policy) {
  const double seconds = options.seconds.value_or(Options::default_seconds);
  if (what == "playouts") return bench_playouts(options, policy, seconds);
  if (what == "search") return bench_search(options, seconds);
  if (what == "network") return bench_network(options, seconds);
  throw Refusal("unknown benchmark " + quote(what) + ": use playouts, search or network");
}

std::string as_text(const Json& result) {
  std::string text;
  for (const auto& [key, value] : result.items()) {
    text += fmt::format("{:<25} {}\n", key,
                        value.is_string() ? value.get<std::string>() : value.dump());
  }
  return text;
}

}  // namespace

void print_speed(const std::string& what, const Options& options, PlayoutPolicy policy,
                 bool as_json) {
  const Json result = bench_one(what, options, policy);
  system::print(as_json ? result.dump() + '\n' : as_text(result));
}

void print_table(const std::vector<GameSpec>& games, Options options, bool as_json) {
  const double seconds = options.seconds.value_or(0.4);
  constexpr std::string_view row = "{:<9}{:>6}{:>11}{:>11}{:>11}{:>11}\n";
  if (!as_json) {
    system::print(fmt::format("Playouts and evaluations a second with {} on {}\n",
                              counted(options.search.threads, "thread"),
                              options.search.kernels->isa));
    system::print(
        fmt::format(row, "variant", "size", "uniform", "tactical", "with tree", "network"));
  }
  Json all{{"isa", options.search.kernels->isa}};
  for (const GameSpec& game : games) {
    options.game = game;
    const std::array results{bench_playouts(options, PlayoutPolicy::uniform, seconds),
                             bench_playouts(options, PlayoutPolicy::tactical, seconds),
                             bench_search(options, seconds)};
    const Json network = bench_network(options, seconds);
    for (const Json& result : results) all["results"].push_back(result);
    all["network_results"].push_back(network);
    const auto speed = [&](int column) { return results[column]["playouts_per_second"].dump(); };
    if (as_json) continue;
    system::print(fmt::format(row, game.variant.name, to_string(game.size), speed(0), speed(1),
                              speed(2), network["evaluations_per_second"].dump()));
  }
  const std::string digest = fmt::format("{:08x}", signature(*options.search.kernels));
  all["signature"] = digest;
  system::print(as_json ? all.dump() + '\n' : "signature " + digest + '\n');
}

}  // namespace fafnir::bench
