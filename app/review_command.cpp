#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <filesystem>

#include "app/engine_options.h"
#include "app/record_file.h"
#include "app/subcommands.h"
#include "engine/review/annotation.h"
#include "engine/system/files.h"
#include "gtp/format/json_text.h"
#include "gtp/format/json_values.h"
#include "gtp/format/review.h"

namespace fafnir {
namespace {

struct ReviewSettings {
  std::optional<std::string> out;
  bool as_json = false;
};

OptionTable<ReviewSettings> review_table() {
  return {"This command",
          {{{"out", "FILE", "write the games with their reviews as SGF"},
            [](auto& review, const auto& path) { review.out = path; }},
           {{"json", "", "print the reviews of all moves as JSON"},
            [](auto& review, const auto& /*on*/) { review.as_json = true; }}}};
}

/// On a terminal it is drawn over and over, and elsewhere only now and then.
void show_progress(int done, int total) {
  constexpr int width = 30;
  const bool redraws = system::stderr_is_terminal();
  if (!redraws && 10 * done / total == 10 * (done - 1) / total) return;
  const std::string bar = fmt::format("[{:<{}}] {}/{} moves",
                                      std::string(width * done / total, '#'), width, done, total);
  system::write_stderr(redraws ? "\r\033[K" + (done < total ? bar : "") : bar + '\n');
}

std::string summary_of(const std::string& title, GameSession& session,
                       std::span<const MoveReview> reviews) {
  const Game& game = session.game();
  std::string text = fmt::format("{}: {}, {}, {}\n", title, game.spec().variant.title,
                                 to_string(game.layout().size), counted(game.move_count(), "move"));
  const auto worst = worst_moves(reviews);
  for (const Color color : both_colors) {
    const std::string& name = session.record().notes().players[color];
    text += player_name(color) + (name.empty() ? "" : fmt::format(" {}", quote(name))) +
            (worst[color].empty() ? " made no clear mistake.\n" : ":\n");
    for (const MoveReview& review : worst[color]) {
      text += fmt::format("  {:>3} {:<5}{}. {}\n", review.number, to_string(review.move),
                          capitalized(review.fault_name()), review.explanation());
    }
  }
  return text;
}

/// Where each main line ends, as `GameSession::go_to` counts the nodes.
std::vector<int> ends_of_games(const sgf::Tree& tree) {
  std::vector<int> ends;
  const std::vector<sgf::NodeId> order = tree.in_order();
  for (int place = 0; place < std::ssize(order); ++place) {
    if (tree[order[place]].parent != sgf::no_node) continue;
    ends.push_back(place + static_cast<int>(tree.path_to(tree.end_of_line(order[place])).size()) -
                   1);
  }
  return ends;
}

class FileReviewer {
 public:
  FileReviewer(const CommandLine& line, const Options& options, const std::string& path)
      : path_(path),
        engine_(options,
                {[](std::string_view text) { system::write_stderr(std::string(text) + '\n'); }}) {
    if (!options.seconds && !options.playouts) request_.playouts = default_review_playouts;
    open_record(engine_.session(), line, path);
  }

  /// Reviews the main line of each game, and returns the annotated file.
  std::string run(bool as_json, gtp::Json& results) {
    GameSession& session = engine_.session();
    sgf::Tree tree = session.saved().tree;
    const std::vector<int> ends = ends_of_games(tree);
    const std::vector<sgf::NodeId> games = tree.games();
    for (std::size_t game = 0; game < games.size(); ++game) {
      const sgf::NodeId last = tree.end_of_line(games[game]);
      if (game > 0) session.go_to(ends[game]);
      const int moves = session.game().move_count();
      int done = 0;
      const auto reviews = review_moves(engine_, session.game(), moves, request_,
                                        [&] { show_progress(++done, moves); });
      const BoardSize size = session.game().layout().size;
      annotate(tree, last, size, reviews);
      results.push_back(
          {{"file", path_}, {"game", game + 1}, {"moves", gtp::review_json(reviews, size)}});
      if (!as_json)
        system::print(
            summary_of(games.size() == 1 ? path_ : fmt::format("{}, game {}", path_, game + 1),
                       session, reviews));
    }
    return sgf::to_text(tree) + '\n';
  }

 private:
  std::string path_;
  Engine engine_;
  Request request_;
};

/// All that can be refused is, before the long work begins.
void check_files(const CommandLine& line, const Options& options, const ReviewSettings& settings) {
  if (line.words().empty()) throw Refusal("give the SGF files to review");
  for (const std::string& path : line.words()) {
    GameSession session(options, [](std::string_view /*line*/) {});
    open_record(session, line, path);
    const std::vector<int> ends = ends_of_games(session.saved().tree);
    for (std::size_t game = 1; game < ends.size(); ++game) try {
        session.go_to(ends[game]);
      } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("{}, game {}: {}", quote(path), game + 1, refusal.what()));
      }
    std::error_code not_there;
    if (settings.out &&
        std::filesystem::equivalent(system::Path(path), system::Path(*settings.out), not_there)) {
      throw Refusal("--out would write over " + quote(path) + ": name another file");
    }
  }
  if (!settings.out) return;
  const system::Path out = system::absolute_path(*settings.out);
  if (!system::exists(out.parent_path()))
    throw Refusal("--out: there is no folder " + quote(out.parent_path().string()));
}

void run_review(const CommandLine& line) {
  const Options options = read_options(line);
  const ReviewSettings settings = review_table().read(line);
  check_files(line, options, settings);
  if (!line.has("log-level") && !line.has("log-file")) spdlog::set_level(spdlog::level::warn);
  gtp::Json results = gtp::Json::array();
  std::string annotated;
  for (const std::string& path : line.words())
    annotated += FileReviewer(line, options, path).run(settings.as_json, results);
  if (settings.out) system::replace_file(*settings.out, annotated);
  if (settings.as_json) system::print(json_text(results) + '\n');
}

}  // namespace

Subcommand review_command() {
  return {"review",
          "review FILE...",
          "find the worst moves of games",
          Subcommand::any_number,
          {review_table().group(), game_options().group(),
           effort_options().group({"seconds", "playouts"}),
           search_options().group({"threads", "memory", "seed", "evaluator", "network", "isa"})},
          run_review};
}

}  // namespace fafnir
