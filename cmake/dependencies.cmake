# Every dependency, under the first library that needs it. The installed package reads this file
# too, with `tickproof_parts` set to the libraries that its user asked for.

# tickproof::core
find_package(PkgConfig REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(embree REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG 1.6 REQUIRED)
pkg_check_modules(BULLET REQUIRED bullet-float64)
pkg_check_modules(SLEEF REQUIRED IMPORTED_TARGET sleef)
pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)

if("harness" IN_LIST tickproof_parts)
  enable_language(C)  # FindHDF5 compiles a C program.
  find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
  find_package(nlohmann_json REQUIRED)
  find_package(TBB REQUIRED)
  pkg_check_modules(TOMLPLUSPLUS REQUIRED IMPORTED_TARGET tomlplusplus)
endif()

if("cli" IN_LIST tickproof_parts)
  find_package(CLI11 REQUIRED)
  find_package(pugixml REQUIRED)
endif()

# Headers that only tickproof's own source files include, and that no target names.
if(PROJECT_NAME STREQUAL "tickproof")
  find_package(Boost 1.74 REQUIRED)
endif()
