# What `cmake --install` and CPack deliver: the program, and the two lowest layers as libraries.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS fafnir)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/fafnir.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/completion.bash RENAME fafnir
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/fafnir)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/fafnir)

# The libraries and the packages depend on the system's own copies of what they use.
if(FAFNIR_HAS_FETCHED)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME libraries)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/fafnir)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Fafnir)
foreach(layer rules search)
  set_target_properties(fafnir_${layer} PROPERTIES EXPORT_NAME ${layer})
  install(TARGETS fafnir_${layer} EXPORT FafnirTargets INCLUDES DESTINATION ${header_folder})
  install(DIRECTORY ${layer} DESTINATION ${header_folder}
    FILES_MATCHING PATTERN *.h PATTERN *-inl.h EXCLUDE)
endforeach()
install(EXPORT FafnirTargets NAMESPACE Fafnir:: DESTINATION ${package_folder})
write_basic_package_version_file(FafnirConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/FafnirConfig.cmake
  ${PROJECT_BINARY_DIR}/FafnirConfigVersion.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Fafnir project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "engine for Go, Treasure Go and Balaur Go")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME fafnir)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The engine, with its board for the browser and its referee.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS xdg-utils)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_NAME libfafnir-dev)
set(CPACK_DEBIAN_LIBRARIES_DESCRIPTION "The rules and the search, as static C++ libraries.")
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARIES_PACKAGE_DEPENDS "libfmt-dev, libhwy-dev, libuchardet-dev, pkgconf, zlib1g-dev")
include(CPack)
