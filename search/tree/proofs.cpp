#include "search/tree/proofs.h"

#include <algorithm>
#include <mutex>

#include "search/tactics/proof_search.h"
#include "search/tactics/treasure_solver.h"

namespace fafnir {

void prove_forced_capture(Node& node, const Bitboard& moves, int most_plies) {
  for (int plies = 1; plies <= most_plies; plies += 2) {
    if (const auto point = find_forced_capture(node.position(), moves, plies)) {
      node.prove(node.edge_of(*point), plies);
      return;
    }
  }
}

void prove_neglect(Node& node) {
  const Position& position = node.position();
  if (position.winning_points(opponent(position.to_move())).none()) return;
  const Bitboard defences = treasure_defences(position);
  for (int edge = 0; edge < node.pass_edge(); ++edge) {
    if (!defences.contains(node.move(edge).point())) node.prove(edge, -2);
  }
  const bool pass_ends_game = position.passes() > 0;
  if (!pass_ends_game) node.prove(node.pass_edge(), -2);
}

void read_treasures(Node& node, const Bitboard& moves, ReadingBudget budget) {
  // A few milliseconds, since a search cannot be stopped meanwhile.
  const auto limited = [](float nodes) { return static_cast<int>(std::min(nodes, 8000.0F)); };
  const Position& position = node.position();
  if (const auto capture = prove_capture(position, moves, limited(budget.for_capture))) {
    const std::lock_guard lock(node);
    return node.prove_win(capture->move, capture->plies);
  }
  if (node.is_narrow()) return;
  const auto threat = prove_threat(position, limited(budget.for_threat));
  if (!threat) return;
  const std::lock_guard lock(node);
  for (int edge = 0; edge < node.edge_count(); ++edge) {
    const Move move = node.move(edge);
    const bool may_help =
        move.is_pass() ? position.passes() > 0 : threat->zone.contains(move.point());
    if (may_help) continue;
    node.prove(edge, -threat->plies - 1);
    node.edges()[edge].ignores_threat = true;
  }
}

void back_up_proof(const Path& path, Proof proof) {
  for (auto step = path.rbegin(); step != path.rend() && proof != 0; ++step) {
    const std::lock_guard lock(*step->node);
    // Seen along the edge, it is the other player's and a ply longer.
    step->node->prove(step->edge, proof > 0 ? -proof - 1 : -proof + 1);
    proof = step->node->proof();
  }
}

}  // namespace fafnir
