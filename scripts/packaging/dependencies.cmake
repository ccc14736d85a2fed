# Takes each library that is installed, and fetches a pinned version of any other. Setting
# FETCHCONTENT_SOURCE_DIR_<NAME> builds that one from a local folder instead.
#
# The few sources that Fafnir needs are compiled here. The libraries' own build files would each
# bring tests, tools and installation rules, and not all of them can cross-compile.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)

# dependency(NAME TARGET target [PACKAGE name] [PKG_CONFIG name] URL url HASH hash
#            INCLUDE folder [SOURCES globs...] [DEFINE names...] [LINK targets...])
macro(dependency name)
  cmake_parse_arguments(wanted "" "TARGET;PACKAGE;PKG_CONFIG;URL;HASH;INCLUDE" "SOURCES;DEFINE;LINK" ${ARGN})
  string(TOUPPER ${name} upper_name)
  if(NOT FETCHCONTENT_SOURCE_DIR_${upper_name})
    if(wanted_PACKAGE)
      find_package(${wanted_PACKAGE} QUIET)
    endif()
    if(wanted_PKG_CONFIG AND PKG_CONFIG_FOUND AND NOT TARGET ${wanted_TARGET})
      pkg_check_modules(${name} QUIET IMPORTED_TARGET ${wanted_PKG_CONFIG})
      if(${name}_FOUND AND NOT TARGET ${wanted_TARGET})
        add_library(${wanted_TARGET} ALIAS PkgConfig::${name})
      endif()
    endif()
  endif()
  if(NOT TARGET ${wanted_TARGET})
    FetchContent_Declare(${name} URL ${wanted_URL} URL_HASH ${wanted_HASH} SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    string(TOLOWER ${name} lower_name)
    build_dependency(fetched_${lower_name} ${${lower_name}_SOURCE_DIR})
    set(FAFNIR_HAS_FETCHED ON)
  endif()
endmacro()

function(build_dependency library folder)
  set(scope INTERFACE)
  if(wanted_SOURCES)
    set(scope PUBLIC)
    list(TRANSFORM wanted_SOURCES PREPEND ${folder}/)
    file(GLOB sources ${wanted_SOURCES})
    add_library(${library} STATIC EXCLUDE_FROM_ALL ${sources})
    target_compile_options(${library} PRIVATE -w)
    set_target_properties(${library} PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
  else()
    add_library(${library} INTERFACE)
  endif()
  target_include_directories(${library} SYSTEM ${scope} ${folder}/${wanted_INCLUDE})
  target_compile_definitions(${library} ${scope} ${wanted_DEFINE})
  target_link_libraries(${library} ${scope} ${wanted_LINK})
  add_library(${wanted_TARGET} ALIAS ${library})
endfunction()

dependency(CLI11 TARGET CLI11::CLI11 PACKAGE CLI11 INCLUDE include
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
  HASH SHA256=26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
dependency(fmt TARGET fmt::fmt PACKAGE fmt INCLUDE include SOURCES src/format.cc
  URL https://github.com/fmtlib/fmt/archive/9.1.0.tar.gz
  HASH SHA256=5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
dependency(httplib TARGET httplib::httplib PACKAGE httplib PKG_CONFIG cpp-httplib INCLUDE .
  LINK Threads::Threads $<$<PLATFORM_ID:Windows>:ws2_32>
  URL https://github.com/yhirose/cpp-httplib/archive/refs/tags/v0.11.4.tar.gz
  HASH SHA3_256=b19ecc19dc73c239f5bf4ab4816cf630390533590745c552204f5d78e6a502bc)
dependency(hwy TARGET hwy::hwy PACKAGE hwy INCLUDE . SOURCES hwy/targets.cc hwy/per_target.cc
  DEFINE HWY_STATIC_DEFINE
  URL https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz
  HASH SHA256=566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
dependency(nlohmann_json TARGET nlohmann_json::nlohmann_json PACKAGE nlohmann_json
  INCLUDE single_include
  URL https://github.com/nlohmann/json/releases/download/v3.11.2/json.tar.xz
  HASH SHA256=8c4b26bf4b422252e13f332bc5e388ec0ab5c3443d24399acb675e68278d341f)
dependency(spdlog TARGET spdlog::spdlog PACKAGE spdlog INCLUDE include
  SOURCES src/async.cpp src/color_sinks.cpp src/file_sinks.cpp src/spdlog.cpp
  DEFINE SPDLOG_COMPILED_LIB SPDLOG_FMT_EXTERNAL LINK fmt::fmt Threads::Threads
  URL https://github.com/gabime/spdlog/archive/v1.10.0.tar.gz
  HASH SHA256=697f91700237dbae2326b90469be32b876b2b44888302afbc7aceb68bcfe8224)
dependency(uchardet TARGET PkgConfig::uchardet PKG_CONFIG uchardet INCLUDE src
  SOURCES src/*.cpp src/LangModels/*.cpp
  URL https://www.freedesktop.org/software/uchardet/releases/uchardet-0.0.7.tar.xz
  HASH SHA256=3fc79408ae1d84b406922fa9319ce005631c95ca0f34b205fad867e8b30e45b1)
dependency(ZLIB TARGET ZLIB::ZLIB PACKAGE ZLIB INCLUDE .
  SOURCES adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  HASH SHA256=9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
