add_library(fafnir_engine
  endgame/cycles.cpp
  endgame/endgame_features.cpp
  endgame/pass_policy.cpp
  endgame/resign_policy.cpp
  endgame/result.cpp
  endgame/rulings.cpp
  endgame/scorer.cpp
  endgame/vital_points.cpp
  engine.cpp
  game_record.cpp
  game_session.cpp
  level.cpp
  memory_plan.cpp
  move_sampling.cpp
  options.cpp
  review/annotation.cpp
  review/review.cpp
  selfplay/data_folder.cpp
  selfplay/evaluations.cpp
  selfplay/game_initializer.cpp
  selfplay/numbered_list.cpp
  selfplay/player.cpp
  selfplay/runner.cpp
  selfplay/sample.cpp
  selfplay/shapes.cpp
  shard.cpp
  story/dragon_history.cpp
  story/story.cpp
  system/checksum.cpp
  system/cores.cpp
  system/files.cpp
  system/system.cpp
  time/clock.cpp
  time/lag.cpp
  time/stopping.cpp
  time/time_manager.cpp
)
set(system_files descriptor.cpp process.cpp socket.cpp subprocess.cpp)
if(WIN32)
  list(APPEND system_files inbox.cpp)
  list(TRANSFORM system_files PREPEND system/windows/)
  # The macros of windows.h would spoil the rest of a unit.
  set_source_files_properties(${system_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(fafnir_engine PRIVATE shell32 ws2_32)
else()
  list(TRANSFORM system_files PREPEND system/posix/)
endif()
target_sources(fafnir_engine PRIVATE ${system_files})
target_link_libraries(fafnir_engine
  PUBLIC fafnir_search spdlog::spdlog
  PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
