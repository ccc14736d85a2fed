#include "engine/engine.h"

#include <spdlog/spdlog.h>

#include <thread>
#include <utility>

#include "engine/ghosts.h"
#include "engine/pacing.h"
#include "engine/variety.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds watch_interval(0.002);
/// Ranking the candidates takes the root's lock, so a long search is not looked at so often.
constexpr double looks_per_move = 40;
/// Some minutes' worth. A player who has walked away should not come back to a hot machine.
constexpr std::int64_t most_pondered_playouts = 20'000'000;
constexpr std::int64_t most_pondered_evaluations = 2'000'000;

void restrict(Question& question, const Restriction& restriction) {
  question.impose(restriction.ban);
  if (restriction.bans_pass && restriction.ban.color == question.position.to_move()) {
    question.bar(Move::pass());
  }
}

void log_choice(const Report& report, double seconds) {
  const Candidate& best = report.candidates.front();
  spdlog::info("{} {}: wins {:.1f}%, leads by {:.1f}; {} playouts in {:.2f} s, tree {} MB",
               player_name(report.mover), to_string(best.move), 100 * best.win_rate,
               best.score_lead, report.playouts, seconds, report.tree_bytes >> 20);
}

}  // namespace

Engine::Engine(const Options& options, Environment environment)
    : options_(options),
      environment_(std::move(environment)),
      table_(options, environment_.announce),
      search_(options.search),
      random_(~options.search.seed) {
  set_time_control({});
}

void Engine::set_time_control(const TimeControl& control) {
  time_control_ = control;
  clocks_ = {{TimeManager(control, options_.lag), TimeManager(control, options_.lag)}};
  clocks_game_ = table_.game_number();
}

void Engine::set_time_left(Color color, double seconds, int count) {
  clock(color).correct(seconds, count);
}

TimeManager& Engine::clock(Color color) {
  if (clocks_game_ != table_.game_number()) set_time_control(time_control_);
  return clocks_[color];
}

std::optional<Allowance> Engine::allowance(std::optional<Allowance> by_clock,
                                           const Level& level) const {
  if (!options_.seconds && (by_clock || options_.playouts || !level.is_top())) return by_clock;
  const double seconds = options_.seconds.value_or(Options::default_seconds);
  if (!by_clock) return Allowance{seconds, seconds};
  return Allowance{std::min(seconds, by_clock->normal), std::min(seconds, by_clock->most)};
}

Question Engine::question_for(const Request& request) {
  // Whoever names the moves to look at wants them looked at, good manners or not.
  Question question =
      request.restrictions.empty()
          ? well_mannered_question(game(), request.mover, request.ending, table_.judge())
          : Question(game(), request.mover);
  for (const Restriction& restriction : request.restrictions) restrict(question, restriction);
  return question;
}

void Engine::start_search(const Question& question, const Level& level) {
  search_.set_evaluator(options_.evaluator_for(game().layout(), level));
  search_.start(question);
}

void Engine::watch(const Watcher& watcher, const std::function<bool()>& is_done) {
  double next_report = environment_.now() + watcher.interval;
  while (!is_done() && !watcher.wants_stop()) {
    if (!watcher.on_report || environment_.now() < next_report) continue;
    watcher.on_report(search_.report());
    next_report = environment_.now() + watcher.interval;
  }
  search_.stop();
}

Report Engine::think(const Request& request, std::optional<Allowance> by_clock,
                     const Level& level) {
  const double start = environment_.now();
  search_.stop();
  Question question = question_for(request);
  if (options_.sabaki) question.bar(points_to_avoid_in_sabaki(game(), request.mover));
  question.playouts = request.playouts.value_or(options_.playouts.value_or(question.playouts));
  level.weaken(question, random_);
  if (question.allowed_points().none()) {
    question.reluctance[Move::pass().point()] = 0;
    question.playouts = request.playouts.value_or(1);
  }

  const std::optional<Allowance> time =
      request.playouts ? std::nullopt : allowance(by_clock, level);
  double next_look = 0;
  start_search(question, level);
  watch(request.watcher, [&] {
    const Seconds left = time ? Seconds(start + time->most - environment_.now()) : watch_interval;
    if (search_.wait(std::min(watch_interval, left))) return true;
    const double elapsed = environment_.now() - start;
    if (!time || elapsed < std::min(next_look, time->most)) return false;
    next_look = elapsed + time->normal / looks_per_move;
    return has_thought_enough(search_.report(), elapsed, *time);
  });

  Report report = search_.report();
  log_choice(report, environment_.now() - start);
  if (request.watcher.on_report) request.watcher.on_report(report);
  return report;
}

Report Engine::consider(const Request& request) { return think(request, std::nullopt, Level()); }

std::optional<Move> Engine::suggest_move(const Request& request) {
  if (const auto winner = game().position().winner()) {
    return *winner == request.mover ? std::optional(Move::pass()) : std::nullopt;
  }
  const auto by_clock = clock(request.mover).allowance(moves_to_go(game().position()));
  const Report report = think(request, by_clock, options_.level);
  const Candidate& best = report.candidates.front();
  const bool may_resign = options_.resign && request.ending == Ending::by_agreement;
  if (may_resign && should_resign(game(), request.mover, best, table_.judge())) return std::nullopt;
  return game().move_count() < options_.varied_moves ? varied_choice(report, random_).move
                                                     : best.move;
}

std::optional<Move> Engine::make_move(const Request& request) {
  const double start = environment_.now();
  const std::optional<Move> move = suggest_move(request);
  if (move) table_.play(request.mover, *move);
  clock(request.mover).charge(environment_.now() - start);
  // Pondering would make a level's strength depend on the machine.
  owes_pondering_ = move && options_.ponder && options_.level.is_top() && !game().is_over();
  return move;
}

void Engine::analyze(const Request& request) {
  search_.stop();
  const auto idle = [] { std::this_thread::sleep_for(watch_interval); };
  if (game().position().winner()) {
    while (!request.watcher.wants_stop()) idle();
  } else if (!request.watcher.wants_stop()) {
    start_search(question_for(request), Level());
    watch(request.watcher, [&] {
      idle();
      return false;
    });
  }
}

void Engine::ponder_if_due() {
  if (!std::exchange(owes_pondering_, false)) return;
  Question question(game(), game().position().to_move());
  const bool uses_network = options_.evaluator_for(game().layout(), Level()).uses_network;
  question.playouts = uses_network ? most_pondered_evaluations : most_pondered_playouts;
  start_search(question, Level());
  pondered_revision_ = table_.revision();
}

void Engine::notice_changes() {
  if (table_.revision() != pondered_revision_) search_.stop();
  search_.set_tree_bytes(options_.memory.tree_bytes(game().turns().size()));
}

}  // namespace fafnir
