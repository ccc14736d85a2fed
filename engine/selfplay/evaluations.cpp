#include "engine/selfplay/evaluations.h"

#include <algorithm>

#include "engine/selfplay/numbered_list.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/notation.h"
#include "search/network/gumbel.h"

namespace fafnir::selfplay {
namespace {

auto find_size(const Evaluations::BySize& by_size, BoardSize size) {
  return std::ranges::find(by_size, size, &Evaluations::BySize::value_type::first);
}

}  // namespace

int Evaluations::on(BoardSize size) const {
  const auto found = find_size(by_size, size);
  return found == by_size.end() ? usual : found->second;
}

Evaluations::BySize parse_evaluations_by_size(std::string_view text) {
  Evaluations::BySize by_size;
  for (const auto& [name, number] : split_numbered_list(text)) {
    if (!number) throw Refusal(quote(name) + " should be a size with its playouts, as in 9:96");
    const BoardSize size = parse_size(name);
    if (find_size(by_size, size) != by_size.end()) {
      throw Refusal("the size " + to_string(size) + " is given twice");
    }
    by_size.emplace_back(size,
                         parse_int(*number, "the playouts", 1, GumbelSearch::most_evaluations));
  }
  return by_size;
}

}  // namespace fafnir::selfplay
