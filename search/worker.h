#pragma once

#include <vector>

#include "rules/random.h"
#include "search/expansion.h"
#include "search/network/opinion_cache.h"
#include "search/survey.h"

namespace fafnir {

/// One thread's share of the search. It chooses a batch of leaves, has the kernel play them all
/// out side by side, and carries the results back up the shared tree. A network values each leaf
/// at once instead, and any playouts then only amend its opinion.
class Worker {
 public:
  /// `inference` is null unless the evaluator uses the network. It and any `cache` are for this
  /// worker alone.
  Worker(const Expander& expander, std::uint64_t seed, Inference* inference,
         int playouts_per_opinion, OpinionCache* cache = nullptr);

  /// Returns false when proofs have left the root nothing to search.
  bool run_batch(int descents);
  /// Some of the last batch's playouts, with their final boards.
  std::span<const Playout> samples() const;
  /// Adds those, or the network's last opinion.
  void add_samples_to(Survey& survey) const;
  /// With the network and no playouts: one descent that starts with this edge of the root.
  void visit(int root_edge) { descend(paths_.front(), root_edge); }

 private:
  struct Step {
    Node* node;
    int edge;
    /// Such an edge is still chosen in a narrow node that has no other.
    bool is_lost;
  };
  using Path = std::vector<Step>;

  void descend(Path& path, std::optional<int> first_edge = std::nullopt);
  Step choose_edge(Node& node, std::optional<int> chosen, NodeId& child) const;
  bool may_grow(Node& node, int edge) const;
  NodeId grow(const Path& path, const Position& position, const Opinion* opinion = nullptr) const;
  bool settle_if_proven(const Path& path, NodeId id);
  const Opinion& opinion_of(const Position& leaf);
  void consult_network(const Path& path, const Position& leaf, bool grows);
  void settle_proof(const Path& path, Proof proof);
  std::optional<double> known_margin(const Path& path, const Position& leaf) const;
  void queue_playouts(const Position& leaf, int count);
  void back_up_playouts();
  void amend_opinions();
  void blame_unplayed(const Position& start, Color winner, ByColor<Bitboard>& played_first);
  void back_up_treasure(const Path& path, const Position& position, Color winner);
  void back_up(const Path& path, const Outcome& outcome, ByColor<Bitboard> played_first) const;
  bool root_is_solved() const;

  Expander expander_;
  Random random_;
  Inference* inference_;
  int playouts_per_opinion_;
  OpinionCache* cache_;
  const Opinion* last_opinion_ = nullptr;
  Color last_opinion_for_ = black;
  std::vector<Path> paths_;
  std::vector<Position> leaves_;
  /// Black's utility at each leaf, as the network has it.
  std::vector<float> forecasts_;
  std::vector<Playout> playouts_;
};

}  // namespace fafnir
