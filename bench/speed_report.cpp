#include "bench/speed_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <nlohmann/json.hpp>

#include "bench/peak.h"
#include "bench/signature.h"
#include "bench/speed.h"
#include "engine/system/cores.h"
#include "engine/system/system.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/handicap.h"
#include "rules/notation.h"

namespace fafnir::bench {
namespace {

using Json = nlohmann::ordered_json;

/// The median of some measurements, and half their range as a share of it.
struct Estimate {
  double median;
  double spread;
};

/// The repeats share the time.
Estimate repeat(const Plan& plan, const std::function<double(double seconds)>& measure) {
  std::vector<double> values(plan.repeats);
  for (double& value : values) value = measure(plan.seconds / plan.repeats);
  std::sort(values.begin(), values.end());
  const double median = (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
  return {median, (values.back() - values.front()) / 2 / median};
}

double rounded(double value, double steps) { return std::round(steps * value) / steps; }

Json describe(const Game& game, const SearchOptions& search) {
  const BoardSize size = game.layout().size;
  return {{"variant", game.spec().variant.name},
          {"size", size.is_square() ? Json(size.width) : Json(to_string(size))},
          {"threads", search.threads},
          {"isa", search.kernels->isa}};
}

void enter(Json& result, const char* name, const Estimate& speed) {
  result[name] = std::llround(speed.median);
  result["spread"] = rounded(speed.spread, 1e3);
}

Json bench_playouts(const Options& options, PlayoutPolicy policy, const Plan& plan) {
  const Game game = new_game(options.game, options.handicap);
  SearchOptions search = options.search;
  double moves = 0;
  double black_wins = 0;
  const Estimate speed = repeat(plan, [&](double seconds) {
    const PlayoutSpeed once = measure_playouts(game, policy, search, seconds);
    ++search.seed;
    moves += once.moves_per_playout / plan.repeats;
    black_wins += once.black_win_rate / plan.repeats;
    return once.playouts_per_second;
  });
  Json result = describe(game, search);
  result["policy"] = policy == PlayoutPolicy::uniform ? "uniform" : "search";
  enter(result, "playouts_per_second", speed);
  result["moves_per_playout"] = rounded(moves, 100);
  result["black_win_rate"] = rounded(black_wins, 1e4);
  return result;
}

/// It measures playouts unless the options name another evaluator.
Json bench_search(Options options, const Plan& plan) {
  options.search.evaluator = options.evaluator.value_or(EvaluatorKind::playouts);
  const Game game = new_game(options.game, options.handicap);
  Json result = describe(game, options.search);
  result["evaluator"] = name_of(options.search.evaluator);
  enter(result, "playouts_per_second", repeat(plan, [&](double seconds) {
          return measure_search(game, options.search, seconds);
        }));
  return result;
}

/// The peak is measured beside each repeat, since a core's speed varies.
Json bench_network(const Options& options, const Plan& plan) {
  constexpr double share_for_peak = 0.1;
  const Game game = new_game(options.game, options.handicap);
  const Layout& layout = game.layout();
  const Tower& tower = options.search.network().tower_for(layout.treasures.any(), layout.dragons);
  const auto multiply_adds = static_cast<double>(tower.multiply_adds(layout.size.area()));
  double peak = 0;
  const Estimate speed = repeat(plan, [&](double seconds) {
    peak += measure_peak(*options.search.kernels, share_for_peak * seconds) / plan.repeats;
    return measure_network(game, options.search, seconds);
  });
  Json result = describe(game, options.search);
  result["multiplier"] = options.search.kernels->network.multiplier;
  result["blocks"] = tower.blocks.size();
  result["channels"] = tower.channels();
  enter(result, "evaluations_per_second", speed);
  result["multiply_adds_per_second"] = std::llround(speed.median * multiply_adds);
  result["share_of_peak"] =
      rounded(speed.median * multiply_adds / peak / options.search.threads, 1e3);
  return result;
}

Json bench_one(const std::string& what, const Options& options, PlayoutPolicy policy,
               const Plan& plan) {
  if (what == "playouts") return bench_playouts(options, policy, plan);
  if (what == "search") return bench_search(options, plan);
  if (what == "network") return bench_network(options, plan);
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

std::string cell(const Json& result) {
  const char* name =
      result.contains("multiplier") ? "evaluations_per_second" : "playouts_per_second";
  return fmt::format("{:>10} ±{:>2.0f}%", result[name].dump(),
                     100 * result["spread"].get<double>());
}

/// Measures and prints the table, a row at a time.
class Table {
 public:
  Table(const Options& options, const Plan& plan) : options_(options), plan_(plan) {
    const Kernels& kernels = *options.search.kernels;
    all_ = {{"processor", system::processor_name()},
            {"isa", kernels.isa},
            {"multiplier", kernels.network.multiplier},
            {"repeats", plan.repeats}};
    print(fmt::format("Fafnir {} on {}, with {} ({}) and {}\n", version, system::processor_name(),
                      kernels.isa, kernels.network.multiplier,
                      counted(options.search.threads, "thread")));
    print(
        fmt::format("Playouts and evaluations a second: the median of {}, and half their range\n\n",
                    plan.repeats));
    print(fmt::format("{:<9}{:>6}{:>15}{:>15}{:>15}{:>15}{:>9}\n", "variant", "size", "uniform",
                      "tactical", "with tree", "network", "of peak"));
  }

  void add_row(const GameSpec& game) {
    show_progress(game);
    std::string row = fmt::format("{:<9}{:>6}", game.variant.name, to_string(game.size));
    for (const Json& result : {bench_playouts(options_, PlayoutPolicy::uniform, plan_),
                               bench_playouts(options_, PlayoutPolicy::tactical, plan_),
                               bench_search(options_, plan_)}) {
      all_["results"].push_back(result);
      row += cell(result);
    }
    const Json network = bench_network(options_, plan_);
    all_["network_results"].push_back(network);
    print(fmt::format("{}{}{:>8.0f}%\n", row, cell(network),
                      100 * network["share_of_peak"].get<double>()));
  }

  /// Doubles the threads, up to `cores`.
  void add_scaling(const GameSpec& game, int cores) {
    if (!all_.contains("scaling")) print("\nThe search's speed to that of one thread\n");
    for (const EvaluatorKind evaluator : {EvaluatorKind::playouts, EvaluatorKind::network}) {
      show_progress(game);
      Options options = options_;
      options.evaluator = evaluator;
      options.search.threads = 1;
      const double alone = bench_search(options, plan_)["playouts_per_second"];
      std::string row = fmt::format("{:<9}{:>6}  {:<9}", game.variant.name, to_string(game.size),
                                    name_of(evaluator));
      while (options.search.threads < cores) {
        options.search.threads = std::min(cores, 2 * options.search.threads);
        Json result = bench_search(options, plan_);
        const double ratio = result["playouts_per_second"].get<double>() / std::max(alone, 1.0);
        result["to_one_thread"] = rounded(ratio, 100);
        all_["scaling"].push_back(result);
        row += fmt::format("{:>5}: {:.2f}x", options.search.threads, ratio);
      }
      print(row + '\n');
    }
  }

  void finish() {
    const std::string digest = fmt::format("{:08x}", signature(*options_.search.kernels));
    all_["signature"] = digest;
    print("\nsignature " + digest + '\n');
    if (plan_.as_json) system::print(all_.dump() + '\n');
  }

 private:
  static constexpr std::string_view blank_line = "\r                              \r";

  void show_progress(const GameSpec& game) {
    options_.game = game;
    if (!system::stderr_is_terminal()) return;
    system::write_stderr(
        fmt::format("{}measuring {} {}", blank_line, game.variant.name, to_string(game.size)));
  }

  void print(const std::string& text) const {
    if (system::stderr_is_terminal()) system::write_stderr(blank_line);
    if (!plan_.as_json) system::print(text);
  }

  Options options_;
  Plan plan_;
  Json all_;
};

}  // namespace

void print_speed(const std::string& what, const Options& options, PlayoutPolicy policy,
                 const Plan& plan) {
  Json result = bench_one(what, options, policy, plan);
  result["processor"] = system::processor_name();
  system::print(plan.as_json ? result.dump() + '\n' : as_text(result));
}

void print_table(const std::vector<GameSpec>& games, const Options& options, const Plan& plan) {
  Table table(options, plan);
  for (const GameSpec& game : games) table.add_row(game);
  for (const GameSpec& game : games) {
    if (plan.most_threads > 1 && game.variant == games.front().variant)
      table.add_scaling(game, plan.most_threads);
  }
  table.finish();
}

}  // namespace fafnir::bench
