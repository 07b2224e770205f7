# All of the command line but main, so that a program with its own mechanics can link it.
tickproof_library(cli commands output app)
target_link_libraries(tickproof_cli
  PUBLIC tickproof_harness
  PRIVATE CLI11::CLI11 pugixml::pugixml)
target_precompile_headers(tickproof_cli REUSE_FROM tickproof_core)

add_executable(tickproof main.cpp)
target_link_libraries(tickproof PRIVATE tickproof_cli)
set_target_properties(tickproof PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Debian's shared HDF5 loads curl and 25 more libraries, which is half of a small command's time.
list(GET HDF5_C_LIBRARIES 0 hdf5_library)
cmake_path(REPLACE_EXTENSION hdf5_library .a OUTPUT_VARIABLE hdf5_archive)
if(EXISTS ${hdf5_archive} AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT CMAKE_CROSSCOMPILING)
  target_link_options(tickproof PRIVATE LINKER:--as-needed)
  target_link_libraries(tickproof PRIVATE tickproof_harness ${hdf5_archive} ${HDF5_C_LIBRARIES})
endif()

if(SKBUILD)
  install(TARGETS tickproof DESTINATION ${SKBUILD_SCRIPTS_DIR})
else()
  install(TARGETS tickproof)
endif()
