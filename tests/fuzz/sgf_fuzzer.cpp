// Feeds bytes to the SGF reader. Whatever it accepts must be saved and loaded back the same, both
// as a tree and as a game.

#include <cstdlib>

#include "rules/base/refusal.h"
#include "rules/sgf/sgf.h"
#include "rules/sgf/syntax.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace fafnir;
  GameSpec in_force;
  in_force.set_variant(variants[size % variants.size()].name);
  std::string tree;
  std::string game;
  try {
    tree = sgf::to_text(sgf::parse({data, size}).tree);
    game = sgf::write(sgf::read({data, size}, in_force).game);
  } catch (const Refusal&) {
    return 0;
  }
  if (sgf::to_text(sgf::parse(tree).tree) != tree) std::abort();
  if (sgf::write(sgf::read(tree, in_force).game) != game) std::abort();
  if (sgf::write(sgf::read(game, {}).game) != game) std::abort();
  return 0;
}
