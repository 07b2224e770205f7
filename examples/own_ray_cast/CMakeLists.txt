cmake_minimum_required(VERSION 3.22)
project(own_ray_cast LANGUAGES CXX)

# The core alone needs no HDF5.
find_package(tickproof 0.1 REQUIRED COMPONENTS core)

add_executable(game game.cpp)
target_link_libraries(game PRIVATE tickproof::core)
