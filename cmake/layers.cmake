# remelt_layer(NAME [PUBLIC targets...] [PRIVATE targets...]) builds src/remelt/NAME.
# A layer's include path holds a link to its own folder only, so including a header of a layer
# that it does not list fails to compile.
function(remelt_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 links "" "" "PUBLIC;PRIVATE")
  set(folder ${PROJECT_SOURCE_DIR}/src/remelt/${name})
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/remelt)
  file(CREATE_LINK ${folder} ${include_root}/remelt/${name} SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)

  add_library(remelt_${name} STATIC ${sources})
  add_library(remelt::${name} ALIAS remelt_${name})
  set_target_properties(remelt_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(remelt_${name} PUBLIC cxx_std_20)
  target_include_directories(remelt_${name} PUBLIC
    $<BUILD_INTERFACE:${include_root}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(remelt_${name} PUBLIC ${links_PUBLIC} PRIVATE ${links_PRIVATE})

  install(TARGETS remelt_${name} EXPORT remelt-targets)
  install(DIRECTORY ${folder} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/remelt
          FILES_MATCHING PATTERN "*.hpp")
endfunction()

# remelt_embed(LAYER NAME ROOT FILES...) lets the layer include these files' bytes as NAME.inc.
function(remelt_embed layer name root)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT ${generated}/${name}.inc
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} "-DFILES=${ARGN}" -DOUTPUT=${generated}/${name}.inc
            -P ${script}
    DEPENDS ${paths} ${script} VERBATIM)
  target_sources(remelt_${layer} PRIVATE ${generated}/${name}.inc)
  target_include_directories(remelt_${layer} PRIVATE ${generated})
  target_compile_options(remelt_${layer} PRIVATE -Wno-overlength-strings)
endfunction()
