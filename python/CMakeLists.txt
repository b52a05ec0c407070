find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module Development.SABIModule)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(remelt_python STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN remelt ${sources})
target_compile_options(nanobind-static-abi3 PRIVATE -w)
target_link_libraries(remelt_python PRIVATE remelt::commands)
# The layers stay private, so that they cannot clash with another module's symbols.
target_link_options(remelt_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# With links to the Python files beside the module, the build folder's python/ can be imported.
set(package ${CMAKE_CURRENT_BINARY_DIR}/remelt)
set_target_properties(remelt_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS remelt/*.py remelt/*.pyi remelt/py.typed)
foreach(file ${files})
  cmake_path(GET file FILENAME name)
  file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

install(TARGETS remelt_python LIBRARY DESTINATION remelt COMPONENT python EXCLUDE_FROM_ALL)
