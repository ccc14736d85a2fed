add_library(fafnir_rules
  base/encoding.cpp
  base/text.cpp
  bitboard.cpp
  diagram.cpp
  game.cpp
  game_spec.cpp
  handicap.cpp
  life.cpp
  notation.cpp
  position.cpp
  rule_set.cpp
  scoring.cpp
  sgf/file.cpp
  sgf/game_info.cpp
  sgf/reader.cpp
  sgf/syntax.cpp
  sgf/tree.cpp
  sgf/twogtp.cpp
  sgf/values.cpp
  sgf/writer.cpp
  variants/fair_komi.cpp
  variants/race.cpp
  variants/random_layout.cpp
  variants/star_points.cpp
  variants/variant.cpp
)
target_include_directories(fafnir_rules PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(fafnir_rules PUBLIC cxx_std_20)
target_compile_definitions(fafnir_rules PUBLIC FAFNIR_VERSION="${PROJECT_VERSION}")
target_link_libraries(fafnir_rules PUBLIC fmt::fmt PRIVATE PkgConfig::uchardet)
if(WIN32)
  target_sources(fafnir_rules PRIVATE base/decode_windows.cpp)
  set_source_files_properties(base/decode_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  find_package(Iconv REQUIRED)
  target_sources(fafnir_rules PRIVATE base/decode_iconv.cpp)
  target_link_libraries(fafnir_rules PRIVATE Iconv::Iconv)
endif()
