cmake_minimum_required(VERSION 3.21)
project(BestMove LANGUAGES CXX)

find_package(Fafnir REQUIRED)
add_executable(best_move best_move.cpp)
target_link_libraries(best_move PRIVATE Fafnir::search)
