add_library(fafnir_web
  exchange.cpp
  start.cpp
)
target_link_libraries(fafnir_web PUBLIC fafnir_gtp PRIVATE nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  # The second has its own network kernels, for browsers that can multiply bytes.
  add_library(fafnir_wasm OBJECT wasm.cpp)
  target_link_libraries(fafnir_wasm PUBLIC fafnir_web)
  add_executable(fafnir)
  add_executable(fafnir_relaxed ../search/simd/network_kernels.cpp)
  target_compile_options(fafnir_relaxed PRIVATE -O3 -mrelaxed-simd)
  foreach(program fafnir fafnir_relaxed)
    target_link_libraries(${program} PRIVATE fafnir_wasm)
    set_target_properties(${program} PROPERTIES UNITY_BUILD OFF)
    target_link_options(${program} PRIVATE -O1 --no-entry -sENVIRONMENT=worker -sEXPORT_ES6 -sFILESYSTEM=0
      -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sDYNAMIC_EXECUTION=0 -sWASM_BIGINT
      -sEXPORTED_FUNCTIONS=_fafnir_start,_fafnir_exchange -sEXPORTED_RUNTIME_METHODS=ccall)
  endforeach()
  return()
endif()

file(GLOB page_files CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(embedded_assets "")
foreach(path IN LISTS page_files)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  string(APPEND embedded_assets "{\"${name}\", R\"asset(${text})asset\"},\n")
endforeach()
configure_file(assets.cpp.in assets.cpp @ONLY)

target_sources(fafnir_web PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp site.cpp)
target_link_libraries(fafnir_web PRIVATE httplib::httplib)
