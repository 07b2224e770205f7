find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
# Older versions return wrong data with NumPy 2, silently.
find_package(pybind11 2.12 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS bindings/*.cpp)
pybind11_add_module(_core MODULE NO_EXTRAS ${sources})
target_link_libraries(_core PRIVATE tickproof_cli)
# The bindings only convert, and optimising them is the slowest part of a build.
target_compile_options(_core PRIVATE -O1)
target_precompile_headers(_core PRIVATE
  <pybind11/pybind11.h> <pybind11/numpy.h> <pybind11/stl.h> <Eigen/Core> <filesystem>)

if(SKBUILD)
  install(TARGETS _core DESTINATION tickproof)
else()
  set_target_properties(_core PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tickproof)
endif()
