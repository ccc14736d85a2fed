file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(embedded_assets "")
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND embedded_assets "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)

add_library(fafnir_web
  ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
  exchange.cpp
  site.cpp
)
target_link_libraries(fafnir_web PUBLIC fafnir_gtp PRIVATE httplib::httplib nlohmann_json::nlohmann_json)
