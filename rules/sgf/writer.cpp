#include <fmt/format.h>

#include "rules/base/version.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/syntax.h"
#include "rules/sgf/values.h"

namespace fafnir::sgf {
namespace {

char letter_of(Color color) { return color == black ? 'B' : 'W'; }

std::string standard_properties(const Game& game, const Notes& notes) {
  const BoardSize size = game.layout().size;
  std::string text = fmt::format("GM[1]FF[4]CA[UTF-8]AP[Fafnir:{}]SZ[{}", version, size.width);
  if (!size.is_square()) text += fmt::format(":{}", size.height);
  text += fmt::format("]KM[{}]RU[{}]", game.komi(), game.rules().sgf_name);
  if (game.handicap() > 0) text += fmt::format("HA[{}]", game.handicap());
  if (!notes.players[black].empty()) text += "PB" + bracketed(notes.players[black]);
  if (!notes.players[white].empty()) text += "PW" + bracketed(notes.players[white]);
  if (!notes.result.empty()) text += "RE" + bracketed(notes.result);
  if (!game.spec().variant.is_plain_go()) text += "GN" + bracketed(game.spec().variant.title);
  return text;
}

std::string private_properties(const Game& game, const Notes& notes) {
  const Layout& layout = game.layout();
  std::string text = fmt::format("XF[{}]XV[{}]", format_version, game.spec().variant.name);
  text += write_points("XT", layout.treasures, layout.size);
  text += write_points("XB", layout.nests[black], layout.size);
  text += write_points("XW", layout.nests[white], layout.size);
  if (layout.dragons) text += fmt::format("XE[{}:{}]", layout.eggs[black], layout.eggs[white]);
  if (!notes.dragon_names.empty()) text += "XN";
  for (const auto& [born, chosen] : notes.dragon_names) {
    text += bracketed(fmt::format("{}:{}", born, chosen));
  }
  return text;
}

std::string set_up_properties(const Position& before, const Position& after) {
  const BoardSize size = after.layout().size;
  if (before == after) return {};
  return write_points("AE", before.occupied() - after.occupied(), size) +
         write_points("AB", after.stones(black) - before.stones(black), size) +
         write_points("AW", after.stones(white) - before.stones(white), size) +
         fmt::format("PL[{}]", letter_of(after.to_move()));
}

}  // namespace

std::string write(const Game& game, const Notes& notes) {
  std::string text =
      "(;" + standard_properties(game, notes) + '\n' + private_properties(game, notes);
  Position before(game.layout());
  for (std::size_t i = 0; i < game.turns().size(); ++i) {
    const Turn& turn = game.turns()[i];
    if (i > 0) text += "\n;";
    text += turn.is_move ? letter_of(turn.mover()) + write_move(turn.move(), game.layout().size)
                         : set_up_properties(before, turn.position);
    // A mark lasts for one node only.
    text += write_points("MA", game.layout().treasures, game.layout().size);
    if (const auto comment = notes.comments.find(i); comment != notes.comments.end()) {
      text += 'C' + bracketed(comment->second);
    }
    before = turn.position;
  }
  return text + ')';
}

}  // namespace fafnir::sgf
