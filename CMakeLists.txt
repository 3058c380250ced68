# Driven by scripts/lib/toolchain.mjs, which makes one build folder for each variant.
cmake_minimum_required(VERSION 3.24)
project(beidou_grid CXX)

set(BDG_VARIANT asan CACHE STRING "pthreads or worker, with Emscripten; asan or tsan, natively")
set(BDG_HEADERS "" CACHE PATH "A folder that holds the libraries' headers. If empty, they are fetched.")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(BDG_HEADERS)
  include_directories(SYSTEM ${BDG_HEADERS})
else()
  include(FetchContent)
  FetchContent_Declare(glm URL https://github.com/g-truc/glm/archive/refs/tags/1.0.3.tar.gz SOURCE_SUBDIR none)
  FetchContent_Declare(doctest URL https://github.com/doctest/doctest/archive/refs/tags/v2.5.2.tar.gz SOURCE_SUBDIR none)
  FetchContent_Declare(rapidjson URL https://github.com/Tencent/rapidjson/archive/24b5e7a8b27f42fa16b96fc70aade9106cf7102f.tar.gz SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(glm doctest rapidjson)
  include_directories(SYSTEM ${glm_SOURCE_DIR} ${doctest_SOURCE_DIR} ${rapidjson_SOURCE_DIR}/include)
endif()

function(add_build_options)
  add_compile_options(${ARGN})
  add_link_options(${ARGN})
endfunction()

function(compress_binaries target)
  add_custom_command(TARGET ${target} POST_BUILD
                     COMMAND ${CMAKE_COMMAND} -DNAMES=${ARGV1} -P ${PROJECT_SOURCE_DIR}/scripts/lib/xz.cmake)
endfunction()

add_compile_options(-Wall -Wextra -Wshadow -Wfloat-conversion -Wno-missing-field-initializers -ffp-contract=off)
if(NOT BDG_VARIANT STREQUAL worker)
  add_build_options(-pthread)
endif()
if(EMSCRIPTEN)
  add_build_options(-Os -DNDEBUG -msimd128 -fwasm-exceptions)
  add_link_options(-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=512KB -Wno-pthreads-mem-growth)
elseif(BDG_VARIANT STREQUAL asan)
  add_build_options(-Og -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
else()
  add_build_options(-Og -g1 -fsanitize=thread)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/(bindings|render)/")
list(APPEND core_sources src/render/navigator.cpp) # It needs no GL, so it is tested natively.

if(BDG_VARIANT STREQUAL tsan)
  list(FILTER core_sources EXCLUDE REGEX "/src/(plan|fleet)/") # Its one test needs neither.
endif()

set(common_headers <algorithm> <array> <atomic> <functional> <memory> <optional> <span> <string> <unordered_map>
                   <vector> <glm/glm.hpp>)

if(EMSCRIPTEN)
  # All else is compiled for size. A file that holds inner loops says so in its first line.
  file(GLOB_RECURSE all_sources src/*.cpp)
  foreach(source ${all_sources})
    file(STRINGS ${source} first_line LIMIT_COUNT 1)
    if(first_line STREQUAL "// Compiled for speed.")
      if(source IN_LIST core_sources)
        list(REMOVE_ITEM core_sources ${source})
        list(APPEND fast_sources ${source})
      else()
        set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O3 SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endif()
  endforeach()
  # A target of their own, since a precompiled header suits only one level of optimisation.
  add_library(fast OBJECT ${fast_sources})
  target_compile_options(fast PRIVATE -O3)
  target_include_directories(fast PRIVATE src)
  target_precompile_headers(fast PRIVATE ${common_headers})
  list(APPEND core_sources $<TARGET_OBJECTS:fast>)
endif()

add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_precompile_headers(core PRIVATE ${common_headers})

file(GLOB test_sources CONFIGURE_DEPENDS wasm-tests/core/*.cpp)
if(BDG_VARIANT STREQUAL tsan)
  list(FILTER test_sources INCLUDE REGEX "/(main|tasks_test).cpp$") # No other test starts a thread.
endif()
add_executable(core-tests ${test_sources})
target_link_libraries(core-tests core)
target_compile_definitions(core-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_precompile_headers(core-tests PRIVATE ${common_headers} <random> <doctest/doctest.h>)
set_source_files_properties(wasm-tests/core/main.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

if(EMSCRIPTEN)
  set_target_properties(core-tests PROPERTIES SUFFIX .cjs)
  target_link_options(core-tests PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME -sPTHREAD_POOL_SIZE=4)
  include(src/bindings/module.cmake)
endif()
if(BDG_VARIANT STREQUAL worker)
  include(src/bindings/renderer/renderer.cmake)
  add_executable(kernel-bench bench/kernel.cpp)
  target_link_libraries(kernel-bench core)
  target_link_options(kernel-bench PRIVATE -O3)
  set_target_properties(kernel-bench PROPERTIES SUFFIX .cjs)
endif()
