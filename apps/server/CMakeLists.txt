find_package(Threads REQUIRED)
# Its own CMake package would add TLS and compression, which loopback has no use for.
remelt_import(httplib httplib.h)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(remelt_server STATIC ${sources})
target_include_directories(remelt_server INTERFACE ..)
target_link_libraries(remelt_server PRIVATE
  remelt::commands remelt::httplib nlohmann_json::nlohmann_json Threads::Threads)
