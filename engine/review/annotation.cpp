#include "engine/review/annotation.h"

#include <fmt/format.h>

#include <algorithm>

#include "rules/sgf/values.h"

namespace fafnir {
namespace {

void add_better_line(sgf::Tree& tree, sgf::NodeId node, BoardSize size, const MoveReview& review) {
  const sgf::NodeId fork = node;
  Color color = review.color;
  for (const Move move : review.best_line) {
    const bool is_first = node == fork;
    node = tree.add(node, {{color == black ? "B" : "W", {sgf::write_move(move, size)}}});
    if (is_first) sgf::add_comment(tree[node], "Fafnir's choice.");
    color = opponent(color);
  }
}

void mark_fault(sgf::Node& node, BoardSize size, const MoveReview& review) {
  sgf::add_comment(node, fmt::format("Fafnir: {}. {}", review.fault_name(), review.explanation()));
  const auto is_judged = [&](const char* id) { return node.find(id) != nullptr; };
  if (std::ranges::none_of(std::array{"BM", "DO", "IT", "TE"}, is_judged)) node.set("BM", {"1"});
  if (const Move best = review.best_line.front(); !best.is_pass() && node.find("LB") == nullptr) {
    node.set("LB", {sgf::write_move(best, size) + ":A"});
  }
}

}  // namespace

void annotate(sgf::Tree& tree, sgf::NodeId last, BoardSize size,
              std::span<const MoveReview> reviews) {
  for (const sgf::NodeId id : tree.path_to(last)) {
    if (tree[id].move() == nullptr || reviews.empty()) continue;
    const MoveReview& review = reviews.front();
    reviews = reviews.subspan(1);
    if (tree[id].find("SBKV") == nullptr)
      tree[id].set("SBKV", {fmt::format("{:.1f}", 100 * review.outcome.win)});
    if (review.fault == MoveReview::Fault::none) continue;
    mark_fault(tree[id], size, review);
    add_better_line(tree, tree[id].parent, size, review);
  }
}

ByColor<std::vector<MoveReview>> worst_moves(std::span<const MoveReview> reviews) {
  constexpr int most_plain_mistakes = 5;
  std::vector<MoveReview> faults(reviews.begin(), reviews.end());
  std::ranges::stable_sort(faults, std::greater(), &MoveReview::severity);
  ByColor<std::vector<MoveReview>> worst;
  ByColor<int> plain;
  for (const MoveReview& review : faults) {
    const bool is_one_too_many =
        review.fault == MoveReview::Fault::mistake && ++plain[review.color] > most_plain_mistakes;
    if (review.fault != MoveReview::Fault::none && !is_one_too_many)
      worst[review.color].push_back(review);
  }
  return worst;
}

}  // namespace fafnir
