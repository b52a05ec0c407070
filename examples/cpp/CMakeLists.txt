cmake_minimum_required(VERSION 3.28)
project(predict_heats LANGUAGES CXX)

find_package(remelt 0.1 REQUIRED)

add_executable(predict_heats predict_heats.cpp)
target_link_libraries(predict_heats PRIVATE remelt::jobs)
