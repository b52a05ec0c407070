find_package(CLI11 REQUIRED)
find_package(indicators REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(remelt ${sources})
target_link_libraries(remelt PRIVATE
  remelt::commands remelt_server CLI11::CLI11 indicators::indicators)
set_target_properties(remelt PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS remelt)
