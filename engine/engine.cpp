#include "engine/engine.h"

#include <spdlog/spdlog.h>

#include <thread>
#include <utility>

#include "engine/endgame/cycles.h"
#include "engine/endgame/resign_policy.h"
#include "engine/move_sampling.h"
#include "engine/time/stopping.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds watch_interval(0.002);
/// Ranking the candidates takes the root's lock, so a long search is not looked at so often.
constexpr double looks_per_move = 40;
/// Making room in a full tree cannot be cut short, so it is not begun late in a move's time.
constexpr double share_for_reclaiming = 0.8;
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
      session_(options, environment_.announce),
      search_(options.search),
      random_(~options.search.seed) {
  set_time_control({});
}

void Engine::set_time_control(const TimeControl& control) {
  time_control_ = control;
  clocks_ = {{TimeManager(control, options_.lag), TimeManager(control, options_.lag)}};
  clocks_game_ = session_.game_number();
}

void Engine::set_time_left(Color color, double seconds, int count) {
  clock(color).correct(seconds, count);
}

TimeManager& Engine::clock(Color color) {
  if (clocks_game_ != session_.game_number()) set_time_control(time_control_);
  return clocks_[color];
}

std::optional<TimeBudget> Engine::budget(std::optional<TimeBudget> by_clock,
                                         const Level& level) const {
  if (!options_.seconds && (by_clock || options_.playouts || !level.is_top())) return by_clock;
  const double seconds = options_.seconds.value_or(Options::default_seconds);
  if (!by_clock) return TimeBudget{seconds, seconds};
  return TimeBudget{std::min(seconds, by_clock->normal), std::min(seconds, by_clock->most)};
}

Question Engine::question_for(const Game& game, const Request& request) {
  Question question(game, request.mover);
  // Whoever names the moves to look at wants them looked at, whatever the policies say.
  if (request.restrictions.empty()) {
    bar_cycles(question, game);
    apply_pass_policy(question, game, request.ending, session_.scorer());
  }
  for (const Restriction& restriction : request.restrictions) restrict(question, restriction);
  return question;
}

void Engine::start_search(const Question& question) {
  search_.set_evaluator(options_.evaluator_for(*question.layout));
  search_.start(question);
}

void Engine::watch(const SearchListener& listener, const std::function<bool()>& is_done) {
  double next_report = environment_.now() + listener.interval;
  while (!is_done() && !listener.wants_stop()) {
    if (!listener.on_report || environment_.now() < next_report) continue;
    listener.on_report(search_.report());
    next_report = environment_.now() + listener.interval;
  }
  search_.stop();
}

Report Engine::think(const Game& game, const Request& request, std::optional<TimeBudget> by_clock,
                     const Level& level) {
  const double start = environment_.now();
  search_.stop();
  Question question = question_for(game, request);
  question.bar(request.unplayable);
  question.playouts = request.playouts.value_or(options_.playouts.value_or(question.playouts));
  level.weaken(question, options_.evaluator_for(game.layout()), random_);
  if (question.allowed_points().none()) {
    question.penalty[Move::pass().point()] = 0;
    question.playouts = request.playouts.value_or(1);
  }

  const std::optional<TimeBudget> time = request.playouts ? std::nullopt : budget(by_clock, level);
  double next_look = 0;
  start_search(question);
  watch(request.listener, [&] {
    const Seconds left = time ? Seconds(start + time->most - environment_.now()) : watch_interval;
    if (search_.wait(std::min(watch_interval, left))) return true;
    const double elapsed = environment_.now() - start;
    if (time && elapsed > share_for_reclaiming * time->most) search_.stop_reclaiming();
    if (!time || elapsed < std::min(next_look, time->most)) return false;
    next_look = elapsed + time->normal / looks_per_move;
    return should_stop(search_.report(), elapsed, *time);
  });

  Report report = search_.report();
  log_choice(report, environment_.now() - start);
  if (request.listener.on_report) request.listener.on_report(report);
  return report;
}

Report Engine::consider(const Game& game, const Request& request) {
  return think(game, request, std::nullopt, Level());
}

/// A short search may miss a chance, so a longer one has to agree, unless that would cost a clock
/// time.
bool Engine::is_surely_hopeless(const Request& request, const Candidate& best, bool has_clock) {
  constexpr int visits_to_be_sure = 200;
  constexpr int playouts_to_make_sure = 1000;
  const bool is_sure = best.visits >= visits_to_be_sure;
  if (!is_sure && (has_clock || options_.seconds)) return false;
  if (!is_hopeless(game(), request.mover, best, session_.scorer())) return false;
  if (is_sure) return true;
  Request longer{request.mover, request.ending, request.restrictions, request.unplayable};
  longer.playouts = playouts_to_make_sure;
  const Candidate second = consider(longer).candidates.front();
  // What it has seen must not make a low level's next move stronger.
  search_.forget();
  return is_hopeless(game(), request.mover, second, session_.scorer());
}

std::optional<Move> Engine::suggest_move(const Request& request) {
  if (const auto winner = game().position().winner()) {
    return *winner == request.mover ? std::optional(Move::pass()) : std::nullopt;
  }
  const auto by_clock = clock(request.mover).budget(moves_to_go(game().position()));
  const Report report = think(game(), request, by_clock, options_.level);
  const Candidate& best = report.candidates.front();
  const bool may_resign = options_.resign && request.ending == Ending::by_agreement;
  // The opponents of the lower levels like to take the treasure. A proof is none if it left out
  // points that the client cannot show.
  const bool is_lost = best.proof < 0 && options_.level.is_top() && request.unplayable.none();
  if (may_resign && (is_lost || is_surely_hopeless(request, best, by_clock.has_value())))
    return std::nullopt;
  if (best.proof < 0) return best.move;
  return game().move_count() < options_.varied_moves ? sample_move(report, random_).move
                                                     : best.move;
}

std::optional<Move> Engine::make_move(const Request& request) {
  return make_move(request, [&](Move move) { session_.play(request.mover, move); });
}

std::optional<Move> Engine::make_move(const Request& request,
                                      const std::function<void(Move)>& play) {
  const double start = environment_.now();
  const std::optional<Move> move = suggest_move(request);
  if (move) play(*move);
  clock(request.mover).charge(environment_.now() - start);
  // Pondering would make a level's strength depend on the machine.
  owes_pondering_ = move && options_.ponder && options_.level.is_top() && !game().is_over();
  return move;
}

void Engine::analyze(const Request& request) {
  search_.stop();
  const auto idle = [] { std::this_thread::sleep_for(watch_interval); };
  if (game().position().winner()) {
    while (!request.listener.wants_stop()) idle();
  } else if (!request.listener.wants_stop()) {
    start_search(question_for(game(), request));
    watch(request.listener, [&] {
      idle();
      return false;
    });
  }
}

void Engine::ponder_if_due() {
  if (!std::exchange(owes_pondering_, false)) return;
  Question question(game(), game().position().to_move());
  const bool uses_network = options_.evaluator_for(game().layout()) == EvaluatorKind::network;
  question.playouts = uses_network ? most_pondered_evaluations : most_pondered_playouts;
  start_search(question);
  pondered_revision_ = session_.revision();
}

void Engine::notice_changes() {
  if (session_.revision() != pondered_revision_) search_.stop();
  search_.set_tree_bytes(options_.memory.tree_bytes(game().turns().size()));
}

}  // namespace fafnir
