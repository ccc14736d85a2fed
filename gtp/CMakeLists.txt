add_library(fafnir_gtp
  admin_commands.cpp
  analysis_commands.cpp
  analysis_format.cpp
  assessment_format.cpp
  client_setup.cpp
  command.cpp
  game_commands.cpp
  gogui_commands.cpp
  graphics.cpp
  line_reader.cpp
  page_commands.cpp
  query_commands.cpp
  remote_engine.cpp
  rules_commands.cpp
  server.cpp
  state_format.cpp
  time_commands.cpp
  variant_commands.cpp
)
target_link_libraries(fafnir_gtp PUBLIC fafnir_engine PRIVATE nlohmann_json::nlohmann_json)

add_subdirectory(web)
