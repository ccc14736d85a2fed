// Prints the move with which White must answer a threat to a treasure.

#include <iostream>

#include "rules/notation.h"
#include "search/search.h"

int main() {
  using namespace fafnir;
  GameSpec spec;
  spec.set_variant("treasure");
  spec.size = {9, 9};
  Game game(spec);
  for (const char* vertex : {"B5", "C6", "C4"}) game.play(black, parse_move(vertex));

  Question question(game, white);
  question.playouts = 10'000;
  const Report report = Search(SearchOptions{}).run(question);
  std::cout << to_string(report.candidates.front().move) << '\n';
}
