#include "web/start.h"

#include <nlohmann/json.hpp>

namespace fafnir::web {

std::string Start::json() const {
  return nlohmann::json{{"sgf", sgf},
                        {"is_record", is_record},
                        {"level", level},
                        {"names_game", names_game},
                        {"names_level", names_level}}
      .dump();
}

}  // namespace fafnir::web
