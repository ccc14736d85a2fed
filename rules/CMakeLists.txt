add_library(fafnir_rules
  bitboard.cpp
  diagram.cpp
  encoding.cpp
  fair_komi.cpp
  game.cpp
  game_spec.cpp
  handicap.cpp
  life.cpp
  notation.cpp
  position.cpp
  race.cpp
  random_layout.cpp
  rule_set.cpp
  scoring.cpp
  sgf/file.cpp
  sgf/game_info.cpp
  sgf/reader.cpp
  sgf/syntax.cpp
  sgf/values.cpp
  sgf/writer.cpp
  star_points.cpp
  text.cpp
  variant.cpp
)
target_include_directories(fafnir_rules PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(fafnir_rules PUBLIC cxx_std_20)
target_compile_definitions(fafnir_rules PUBLIC FAFNIR_VERSION="${PROJECT_VERSION}")
target_link_libraries(fafnir_rules PUBLIC fmt::fmt PRIVATE Iconv::Iconv PkgConfig::uchardet)
