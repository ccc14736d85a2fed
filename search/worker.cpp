#include "search/worker.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "search/network/policy.h"
#include "search/tuning.h"

namespace fafnir {
namespace {

constexpr std::size_t samples_per_batch = 4;
/// Of a leaf's utility, when the network has valued it too.
constexpr float share_of_playouts = 0.4F;

Ranking ranking_for(const Evaluator& evaluator, const Node& node) {
  const float ceiling = evaluator.uses_rave ? tuning_for(node.position().layout()).rave_ceiling : 0;
  if (evaluator.exploration == 0) return {ceiling, 0, 1};
  const float urge = std::sqrt(std::log(static_cast<float>(node.visits() + 2)));
  return {ceiling, evaluator.exploration * urge, 0};
}

/// The baseline is not tuned to the game.
float visits_to_expand(const Evaluator& evaluator, const Layout& layout) {
  return (evaluator.uses_priors ? tuning_for(layout) : general_tuning).visits_to_expand;
}

int best_edge(const Expander& expander, Node& node) {
  return node.follows_policy()
             ? expander.kernels.best_edge_by_policy(node.view(), policy_ranking(node))
             : expander.kernels.best_edge(node.view(), ranking_for(expander.evaluator, node));
}

/// A child's proof, as seen along the edge that leads to it.
int one_ply_earlier(Proof proof) { return proof > 0 ? -proof - 1 : -proof + 1; }

}  // namespace

Worker::Worker(const Expander& expander, std::uint64_t seed, Inference* inference,
               int playouts_per_opinion, OpinionCache* cache)
    : expander_(expander),
      random_(seed),
      inference_(inference),
      playouts_per_opinion_(playouts_per_opinion),
      cache_(cache),
      paths_(playout_batch) {
  leaves_.reserve(playout_batch);  // Playouts point into it.
}

bool Worker::run_batch(int descents) {
  if (root_is_solved()) return false;
  leaves_.clear();
  forecasts_.clear();
  playouts_.clear();
  for (int i = 0; i < descents; ++i) descend(paths_[leaves_.size()]);
  if (playouts_.empty()) return true;
  expander_.kernels.run_playouts(playouts_, expander_.evaluator.policy);
  if (inference_ == nullptr) {
    back_up_playouts();
  } else {
    amend_opinions();
  }
  return true;
}

void Worker::back_up_playouts() {
  for (std::size_t i = 0; i < playouts_.size(); ++i) {
    Playout& playout = playouts_[i];
    if (playout.winner) blame_unplayed(*playout.start, *playout.winner, playout.played_first);
    back_up(paths_[i], expander_.question.goal.of_playout(playout), playout.played_first);
  }
}

/// Only the utility, which steers the search, is amended. What is reported stays the network's.
void Worker::amend_opinions() {
  const float weight = share_of_playouts / static_cast<float>(playouts_per_opinion_);
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) {
    float change = 0;
    for (const Playout& playout :
         std::span(playouts_).subspan(leaf * playouts_per_opinion_, playouts_per_opinion_)) {
      change += weight * (expander_.question.goal.of_playout(playout).utility - forecasts_[leaf]);
    }
    for (const Step& step : paths_[leaf]) {
      const std::lock_guard lock(*step.node);
      step.node->amend(step.edge, step.node->position().to_move() == black ? change : -change);
    }
  }
  playouts_.clear();
}

std::span<const Playout> Worker::samples() const {
  return std::span(playouts_).first(std::min(samples_per_batch, playouts_.size()));
}

void Worker::add_samples_to(Survey& survey) const {
  for (const Playout& playout : samples()) survey.add(playout);
  if (last_opinion_ == nullptr) return;
  survey.add(expander_.question.layout->open, last_opinion_for_, last_opinion_->ownership);
}

/// Ends with playouts queued, a result backed up, or both.
void Worker::descend(Path& path, std::optional<int> first_edge) {
  path.clear();
  for (Node* node = &expander_.tree.root();;) {
    NodeId child = no_node;
    path.push_back(choose_edge(*node, path.empty() ? first_edge : std::nullopt, child));
    if (path.back().is_lost && node->follows_policy()) {
      return back_up_treasure(path, node->position(), opponent(node->position().to_move()));
    }
    const Move move = node->move(path.back().edge);
    if (child < node_in_progress && !move.is_pass()) {
      node = &expander_.tree[child];
      continue;
    }
    const Position leaf = node->position().after(move);
    if (const auto winner = leaf.winner()) return back_up_treasure(path, leaf, *winner);
    if (const auto margin = known_margin(path, leaf)) {
      return back_up(path, Goal::of_count(leaf.layout().size, *margin), {});
    }
    if (inference_ != nullptr && child >= node_in_progress) {
      return consult_network(path, leaf, child == node_in_progress);
    }
    if (child == node_in_progress) child = grow(path, leaf);
    if (child == no_node) return queue_playouts(leaf, 1);
    if (settle_if_proven(path, child)) return;
    node = &expander_.tree[child];
  }
}

bool Worker::settle_if_proven(const Path& path, NodeId id) {
  std::unique_lock lock(expander_.tree[id]);
  const Proof proof = lock.mutex()->proof();
  lock.unlock();
  if (proof != 0) settle_proof(path, proof);
  return proof != 0;
}

/// Each position is shown in a random symmetry, so that the network's quirks average out.
const Opinion& Worker::opinion_of(const Position& leaf) {
  if (const Opinion* known = cache_ != nullptr ? cache_->recall(leaf) : nullptr) return *known;
  const Opinion& opinion = inference_->evaluate(Features(leaf, expander_.question.goal),
                                                random_.below(Inference::symmetries));
  if (cache_ != nullptr) cache_->remember(leaf, opinion);
  return opinion;
}

void Worker::consult_network(const Path& path, const Position& leaf, bool grows) {
  const Opinion& opinion = opinion_of(leaf);
  last_opinion_ = &opinion;
  last_opinion_for_ = leaf.to_move();
  const NodeId child = grows ? grow(path, leaf, &opinion) : no_node;
  if (child != no_node && settle_if_proven(path, child)) return;
  const Outcome outcome = opinion.outcome(leaf.layout().size).for_player(leaf.to_move());
  back_up(path, outcome, {});
  if (playouts_per_opinion_ == 0) return;
  forecasts_.push_back(outcome.utility);
  queue_playouts(leaf, playouts_per_opinion_);
}

/// Sets `child` to the node to go on to, to `node_in_progress` if it is now this thread's task
/// to make that node, or to `no_node` if the descent ends here.
Worker::Step Worker::choose_edge(Node& node, std::optional<int> chosen, NodeId& child) const {
  const std::lock_guard lock(node);
  const EdgeView edges = node.view();
  const int edge = chosen ? *chosen : best_edge(expander_, node);
  edges.pending[edge] += 1;

  NodeId& link = node.edges()[edge].child;
  child = link == node_in_progress ? no_node : link;
  const float games = static_cast<float>(edges.visits[edge]) + edges.pending[edge];
  const bool is_ripe = node.follows_policy() ||
                       games > visits_to_expand(expander_.evaluator, node.position().layout());
  const bool is_lost = node.edges()[edge].proof < 0;
  if (link == no_node && is_ripe && !is_lost && may_grow(node, edge)) {
    child = link = node_in_progress;
  }
  return {&node, edge, is_lost};
}

/// A move that ends the game gets no node.
bool Worker::may_grow(Node& node, int edge) const {
  if (expander_.tree.is_full()) return false;
  const Position& position = node.position();
  if (edge != node.pass_edge()) {
    return !position.winning_points(position.to_move()).contains(node.move(edge).point());
  }
  const bool is_root = &node == &expander_.tree.root();
  return position.passes() == 0 && !(is_root && expander_.question.margin_after_pass);
}

NodeId Worker::grow(const Path& path, const Position& position, const Opinion* opinion) const {
  const NodeId child = expander_.expand(position, static_cast<int>(path.size()), opinion);
  const Step& step = path.back();
  const std::lock_guard lock(*step.node);
  return step.node->edges()[step.edge].child = child;
}

/// `proof` is that of the position at the end of the path. It goes up as far as it decides.
void Worker::settle_proof(const Path& path, Proof proof) {
  const Position& position = path.back().node->position();
  back_up_treasure(path, position, proof > 0 ? opponent(position.to_move()) : position.to_move());
  for (auto step = path.rbegin(); step != path.rend() && proof != 0; ++step) {
    const std::lock_guard lock(*step->node);
    step->node->prove(step->edge, one_ply_earlier(proof));
    proof = step->node->proof();
  }
}

std::optional<double> Worker::known_margin(const Path& path, const Position& leaf) const {
  const Question& question = expander_.question;
  if (path.size() == 1 && leaf.passes() > 0 && question.margin_after_pass) {
    return question.margin_after_pass;
  }
  if (leaf.passes() < 2 || question.goal.rules.removes_dead_stones) return std::nullopt;
  return question.goal.margin_as_it_stands(leaf);
}

void Worker::queue_playouts(const Position& leaf, int count) {
  const Position& start = leaves_.emplace_back(leaf);
  for (int i = 0; i < count; ++i) {
    Playout& playout = playouts_.emplace_back();
    playout.start = &start;
    playout.seed = random_.next();
    playout.treasures_fall = leaf.passes() < 2;
    playout.wants_final_board = inference_ == nullptr && playouts_.size() <= samples_per_batch;
  }
}

/// A game that ends early by a treasure has few stones. If RAVE counted only those, any idle move
/// would look good, as it is played only in the games that its player survives. So the loser
/// answers for the unplayed points half of the time, as often as a whole game would give it them.
void Worker::blame_unplayed(const Position& start, Color winner, ByColor<Bitboard>& played_first) {
  if (random_.below(2) == 0) played_first[opponent(winner)] |= start.empty() - played_first[winner];
}

void Worker::back_up_treasure(const Path& path, const Position& position, Color winner) {
  ByColor<Bitboard> played_first;
  blame_unplayed(position, winner, played_first);
  // Such a game has no score. The network's latest keeps the mean scores from drifting to zero.
  const float margin =
      last_opinion_ == nullptr ? 0 : margin_for(last_opinion_for_, last_opinion_->margin);
  back_up(path, Goal::of_treasure(winner, margin), played_first);
}

void Worker::back_up(const Path& path, const Outcome& outcome,
                     ByColor<Bitboard> played_first) const {
  for (std::size_t depth = path.size(); depth-- > 0;) {
    Node& node = *path[depth].node;
    const int edge = path[depth].edge;
    const Color mover = node.position().to_move();
    const Outcome own = outcome.for_player(mover);
    if (const Move move = node.move(edge); !move.is_pass()) {
      played_first[mover].add(move.point());
      played_first[opponent(mover)].remove(move.point());
    }
    const std::lock_guard lock(node);
    node.record(edge, own);
    if (expander_.evaluator.uses_rave) {
      expander_.kernels.record_rave(node.view(), played_first[mover], own.utility);
    }
  }
}

bool Worker::root_is_solved() const {
  Node& root = expander_.tree.root();
  const std::lock_guard lock(root);
  bool is_open = false;
  for (int edge = 0; edge < root.edge_count(); ++edge) {
    if (!expander_.question.allows(root.move(edge))) continue;
    const Proof proof = root.edges()[edge].proof;
    if (proof > 0) return true;
    is_open = is_open || proof == 0;
  }
  return !is_open;
}

}  // namespace fafnir
