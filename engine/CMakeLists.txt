add_library(fafnir_engine
  chronicle.cpp
  clock.cpp
  command_line.cpp
  config_file.cpp
  engine.cpp
  ghosts.cpp
  judge.cpp
  level.cpp
  logging.cpp
  manners.cpp
  options.cpp
  outlook.cpp
  pacing.cpp
  scorebook.cpp
  story.cpp
  system/child.cpp
  system/descriptor.cpp
  system/files.cpp
  system/network.cpp
  system/system.cpp
  table.cpp
)
target_link_libraries(fafnir_engine
  PUBLIC fafnir_search spdlog::spdlog
  PRIVATE Boost::program_options)
