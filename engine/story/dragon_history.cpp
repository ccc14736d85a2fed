#include "engine/story/dragon_history.h"

#include <algorithm>
#include <span>

#include "rules/base/encoding.h"
#include "rules/base/refusal.h"
#include "rules/base/text.h"
#include "rules/life.h"
#include "rules/notation.h"

namespace fafnir {
namespace {

using Kind = Event::Kind;

constexpr std::size_t names_per_color = 12;
constexpr ByColor<std::array<std::string_view, names_per_color>> names{{{
    {"Cindermaw", "Nightcoil", "Sootwing", "Grimscale", "Duskfang", "Tarclaw", "Ashgrip",
     "Ravenspine", "Murktail", "Slatehorn", "Smokejaw", "Pitchcrest"},
    {"Frostwhisker", "Mooncoil", "Pearlwing", "Ivoryfang", "Dawnscale", "Saltclaw", "Mistweaver",
     "Snowspine", "Chalktail", "Quartzhorn", "Cloudjaw", "Silvercrest"},
}}};

/// A larger eye is simply territory.
constexpr int largest_cyclops_eye = 8;

class DragonTracker {
 public:
  DragonTracker(const DragonState& before, const Turn& turn, const ChosenNames& chosen_names,
                std::deque<Event>& events)
      : before_(before),
        turn_(turn),
        position_(turn.position),
        chosen_names_(chosen_names),
        events_(events) {
    state_.names_given = before.names_given;
    state_.turns = before.turns + 1;
    state_.moves = before.moves + static_cast<int>(turn.is_move);
  }

  DragonState write() && {
    if (position_.layout().dragons) {
      for (const Color color : {turn_.mover(), opponent(turn_.mover())}) follow_dragons(color);
      for (Dragon& dragon : state_.dragons) look_for_cyclops(dragon);
    }
    if (const auto winner = position_.winner(); winner && !turn_.move().is_pass()) {
      const Dragon* captor = dragon_on(state_, Bitboard::of(turn_.move()));
      tell({Kind::treasure,
            *winner,
            captor != nullptr ? captor->name : "",
            {},
            {position_.captured_treasure()}});
    }
    std::stable_sort(state_.dragons.begin(), state_.dragons.end(),
                     [](const Dragon& a, const Dragon& b) { return a.color < b.color; });
    return std::move(state_);
  }

 private:
  static const Dragon* dragon_on(const DragonState& state, const Bitboard& points) {
    for (const Dragon& dragon : state.dragons) {
      if (dragon.stones.meets(points)) return &dragon;
    }
    return nullptr;
  }

  /// Stones that an editor takes off the board are no wound.
  void tell(Event event) {
    const bool is_wound =
        event.kind == Kind::bite || event.kind == Kind::split || event.kind == Kind::death;
    event.turn = before_.turns;
    event.move_number = state_.moves;
    if (turn_.is_move || !is_wound) events_.push_back(std::move(event));
  }

  const Dragon& christen(Color color, const Bitboard& stones) {
    const std::size_t number = state_.names_given[color]++;
    std::string name(names[color][number % names_per_color]);
    if (number >= names_per_color) name += '-' + std::to_string(number / names_per_color + 1);
    const auto chosen = chosen_names_.find(name);
    return state_.dragons.emplace_back(
        Dragon{chosen == chosen_names_.end() ? name : chosen->second, color, stones, name});
  }

  void follow_dragons(Color color) {
    std::vector<Bitboard> bodies = components(position_.stones(color), flood_links);
    std::vector<const Dragon*> elders;
    for (const Dragon& dragon : before_.dragons) {
      if (dragon.color == color) elders.push_back(&dragon);
    }
    std::stable_sort(elders.begin(), elders.end(), [](const Dragon* a, const Dragon* b) {
      return a->stones.count() > b->stones.count();
    });
    for (const Dragon* elder : elders) follow_dragon(*elder, bodies);
    for (const Bitboard& body : bodies) {
      tell({turn_.is_move ? Kind::birth : Kind::arrival,
            color,
            christen(color, body).name,
            {},
            body});
    }
  }

  /// Takes from `unnamed` the bodies that come from this dragon.
  void follow_dragon(const Dragon& elder, std::vector<Bitboard>& unnamed) {
    const Bitboard left = elder.stones & position_.stones(elder.color);
    const Bitboard lost = (elder.stones - left) | suicide_stone(elder);
    if (left.none()) return tell({Kind::death, elder.color, elder.name, {}, lost});

    std::vector<Bitboard> parts;
    std::erase_if(unnamed, [&](const Bitboard& body) {
      if (body.meets(left)) parts.push_back(body);
      return body.meets(left);
    });
    if (parts.empty()) {
      return tell({Kind::merger, elder.color, dragon_on(state_, left)->name, {elder.name}});
    }
    std::stable_sort(parts.begin(), parts.end(),
                     [](const Bitboard& a, const Bitboard& b) { return a.count() > b.count(); });
    state_.dragons.emplace_back(elder).stones = parts.front();
    if (left == elder.stones) return;

    Event wound{parts.size() > 1 ? Kind::split : Kind::bite, elder.color, elder.name, {}, lost};
    for (const Bitboard& part : std::span(parts).subspan(1)) {
      wound.others.push_back(christen(elder.color, part).name);
    }
    tell(std::move(wound));
  }

  /// The stone just played, if it joined this dragon and left the board with its chain.
  Bitboard suicide_stone(const Dragon& elder) const {
    if (!turn_.is_move || turn_.mover() != elder.color) return {};
    return (Bitboard::of(turn_.move()) & elder.stones.adjacent()) - position_.occupied();
  }

  /// The cheap tests come first, as this runs for every dragon after every move.
  void look_for_cyclops(Dragon& dragon) {
    const Color enemy = opponent(dragon.color);
    if (dragon.has_been_cyclops || !dragon.stones.several() || position_.stones(enemy).none())
      return;
    const Bitboard room = position_.layout().open - dragon.stones;
    const Bitboard outside = flood((position_.occupied() - dragon.stones), room);
    const Bitboard eye = flood(dragon.stones.adjacent(), room - outside);
    if (eye.none() || eye.count() > largest_cyclops_eye || components(eye).size() > 1) return;
    const Bitboard walls = eye.adjacent() & dragon.stones;
    if (!unconditional_life(position_, dragon.color).stones.contains(walls)) return;
    dragon.has_been_cyclops = true;
    tell({Kind::cyclops, dragon.color, dragon.name, {}, eye});
  }

  const DragonState& before_;
  const Turn& turn_;
  const Position& position_;
  const ChosenNames& chosen_names_;
  std::deque<Event>& events_;
  DragonState state_;
};

/// By a dragon other than the one born as `own`, even one that is dead or still to hatch.
bool is_taken(std::string_view name, const std::string& own, const ChosenNames& chosen_names) {
  const std::string wanted = lower_case(name);
  const auto is_chosen = [&](const auto& entry) {
    return entry.first != own && lower_case(entry.second) == wanted;
  };
  const auto is_stem = [&](std::string_view born) {
    return lower_case(born) == wanted.substr(0, wanted.find('-'));
  };
  const bool is_birth_name =
      std::ranges::any_of(names[black], is_stem) || std::ranges::any_of(names[white], is_stem);
  return std::ranges::any_of(chosen_names, is_chosen) ||
         (is_birth_name && wanted != lower_case(own));
}

}  // namespace

bool is_fit_name(std::string_view name) {
  const auto starts_character = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
  return !name.empty() && is_utf8(name) && std::none_of(name.begin(), name.end(), is_control) &&
         std::count_if(name.begin(), name.end(), starts_character) <= longest_name;
}

void DragonHistory::follow(const Game& game) {
  constexpr std::size_t turns_per_snapshot = 32;
  if (now_.turns > game.turns().size()) go_back_to(game.turns().size());
  while (now_.turns < game.turns().size()) {
    now_ = DragonTracker(now_, game.turns()[now_.turns], names_, events_).write();
    if (now_.turns % turns_per_snapshot == 0) snapshots_.push_back(now_);
  }
}

DragonHistory DragonHistory::with_name(const Game& game, Point stone, std::string_view name) const {
  if (!is_fit_name(name)) {
    throw Refusal("a name is 1 to " + std::to_string(longest_name) +
                  " characters on one line, in UTF-8");
  }
  const auto dragon =
      std::ranges::find_if(dragons(), [&](const Dragon& d) { return d.stones.contains(stone); });
  if (dragon == dragons().end()) throw Refusal("there is no dragon on " + to_string(stone));
  if (is_taken(name, dragon->birth_name, names_))
    throw Refusal(quote(name) + " is another dragon's name");
  ChosenNames chosen = names_;
  chosen[dragon->birth_name] = name;
  return DragonHistory(game, chosen);
}

/// Or somewhat further.
void DragonHistory::go_back_to(std::size_t turns) {
  while (snapshots_.back().turns > turns) snapshots_.pop_back();
  now_ = snapshots_.back();
  while (!events_.empty() && events_.back().turn >= now_.turns) events_.pop_back();
}

std::vector<Event> DragonHistory::events_of_last_turn() const {
  return {std::ranges::lower_bound(events_, now_.turns - 1, {}, &Event::turn), events_.end()};
}

}  // namespace fafnir
