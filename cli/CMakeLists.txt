# All of the command line but main, so that a program with its own mechanics can link it.
tickproof_library(cli commands output app)
target_link_libraries(tickproof_cli
  PUBLIC tickproof_harness
  PRIVATE CLI11::CLI11 pugixml::pugixml)
target_precompile_headers(tickproof_cli REUSE_FROM tickproof_core)

add_executable(tickproof main.cpp)
target_link_libraries(tickproof PRIVATE tickproof_cli)
set_target_properties(tickproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(SKBUILD)
  install(TARGETS tickproof DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS tickproof)
endif()
