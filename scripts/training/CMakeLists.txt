# Only training loads it, so a plain build leaves it out.
add_library(winograd MODULE EXCLUDE_FROM_ALL winograd.cpp)
target_include_directories(winograd PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(winograd PRIVATE hwy::hwy Threads::Threads)
target_compile_definitions(winograd PRIVATE
  $<TARGET_PROPERTY:fafnir_search,INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(winograd PRIVATE -O3)
set_target_properties(winograd PROPERTIES
  PREFIX "" UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
