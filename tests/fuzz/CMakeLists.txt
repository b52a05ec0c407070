# harness(NAME LAYER) makes fuzz_NAME. Without libFuzzer it is only compiled, so that it never rots.
function(harness name layer)
  if(REMELT_BUILD_FUZZERS)
    add_executable(fuzz_${name} ${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz_${name} OBJECT ${name}.cpp)
    target_compile_options(fuzz_${name} PRIVATE -O0)
  endif()
  target_link_libraries(fuzz_${name} PRIVATE fuzz_harness remelt::${layer})
endfunction()

add_library(fuzz_harness OBJECT harness.cpp)
target_link_libraries(fuzz_harness PRIVATE remelt::io)

harness(xlsx io)
harness(fields model)
harness(logs model)
harness(models model)
target_link_libraries(fuzz_models PRIVATE ZLIB::ZLIB)
harness(tables plan)
harness(settings plan)

if(REMELT_BUILD_FUZZERS)
  # The solvers parse nothing, and tracing their comparisons would take most of the time.
  foreach(layer wrought cast)
    target_compile_options(remelt_${layer} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
  # toml++ asserts on some faults of syntax, which without its assertions it goes on to report.
  foreach(layer io model plan)
    target_compile_definitions(remelt_${layer} PRIVATE "TOML_ASSERT=static_cast<void>")
  endforeach()
endif()
