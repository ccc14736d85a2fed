# Only training loads it, so a plain build leaves it out.
add_library(convolutions MODULE EXCLUDE_FROM_ALL vnni.cpp winograd.cpp)
target_include_directories(convolutions PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(convolutions PRIVATE hwy::hwy Threads::Threads)
target_compile_definitions(convolutions PRIVATE
  $<TARGET_PROPERTY:fafnir_search,INTERFACE_COMPILE_DEFINITIONS>)
target_compile_options(convolutions PRIVATE -O3 -ffp-contract=fast)
set_target_properties(convolutions PROPERTIES
  PREFIX "" UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
