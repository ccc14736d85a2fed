#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "rules/base/random.h"
#include "search/network/network.h"
#include "search/report.h"

namespace fafnir {

enum class EvaluatorKind {
  playouts,
  network,
  uct,  ///< The textbook baseline.
};
inline constexpr std::array<std::string_view, 3> evaluator_names{"playouts", "network", "uct"};

constexpr std::string_view name_of(EvaluatorKind kind) {
  return evaluator_names[static_cast<std::size_t>(kind)];
}

struct SearchOptions {
  const Kernels* kernels = &available_kernels().front();
  EvaluatorKind evaluator = EvaluatorKind::playouts;
  /// With none, as in a browser, the caller searches while it waits.
  int threads = 1;
  std::size_t tree_bytes = std::size_t{64} << 20;
  std::uint64_t seed = 0;
  /// In place of the built-in one.
  std::shared_ptr<const Network> custom_network = nullptr;

  const Network& network() const { return custom_network ? *custom_network : *Network::built_in(); }
};

/// Monte Carlo tree search on threads of its own. One other thread calls these functions.
class Search {
 public:
  /// Takes no memory and starts no thread.
  explicit Search(const SearchOptions& options) : options_(options), random_(options.seed) {}
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() { stop(); }

  /// For the searches to come. A change ends the one that is running, and forgets the tree.
  void set_evaluator(EvaluatorKind evaluator);
  /// Ends the search that is running, and gives the tree's memory back.
  void forget();
  /// For the searches to come. A change forgets the tree.
  void set_tree_bytes(std::size_t bytes);
  /// Reuses what the last search knew of this position. No treasure may have fallen in it.
  void start(const Question& question);
  /// Returns true as soon as the search has ended by itself, with a proof or its last playout.
  bool wait(std::chrono::duration<double> longest);
  /// Waits for the batches in hand, a few milliseconds at most.
  void stop();
  /// For the rest of this search a full tree stays full, since making room would delay `stop`.
  void stop_reclaiming() { may_reclaim_ = false; }
  /// On the search that was started last, running or not.
  Report report();

  /// Searches to the question's last playout.
  Report run(const Question& question);

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  std::unique_ptr<Evaluator> make_evaluator(Random& random);
  void work(std::uint64_t seed, Deadline deadline);
  void make_room(std::unique_lock<std::mutex>& lock);
  int claim_batch(const Evaluator& evaluator);

  SearchOptions options_;
  Random random_;
  std::optional<Question> question_;
  std::optional<Tree> tree_;
  /// The calling thread's, for the root and for reports.
  std::unique_ptr<Evaluator> root_evaluator_;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable worker_ended_;
  std::condition_variable batch_ended_;
  std::atomic<bool> may_reclaim_ = true;
  bool stopping_ = false;
  int working_ = 0;
  /// The workers that are in the tree.
  int descending_ = 0;
  std::int64_t reused_visits_ = 0;
  std::int64_t claimed_ = 0;
  std::int64_t finished_ = 0;
  OwnerMap owner_map_;
};

}  // namespace fafnir
