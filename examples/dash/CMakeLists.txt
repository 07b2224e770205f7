cmake_minimum_required(VERSION 3.22)
project(dash LANGUAGES CXX)

find_package(tickproof 0.1 REQUIRED)

add_executable(dashproof dash.cpp)
target_link_libraries(dashproof PRIVATE tickproof::cli)
