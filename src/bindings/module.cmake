# The WebAssembly module and its glue. scripts/lib/bundle.mjs embeds both in the package.
file(GLOB binding_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_executable(module ${binding_sources})
target_link_libraries(module core embind)
target_precompile_headers(module PRIVATE ${common_headers} <emscripten/bind.h>)
target_compile_options(module PRIVATE -Oz)
set(splitter ${PROJECT_SOURCE_DIR}/scripts/split-module.mjs)
set_target_properties(module PROPERTIES SUFFIX .cjs LINK_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/pre.js;${splitter}")
target_link_options(
  module PRIVATE
  -O1 # The splitter reads the linker's own output, and runs wasm-opt afterwards.
  --profiling-funcs
  -Wl,--emit-relocs
  --pre-js=${CMAKE_CURRENT_LIST_DIR}/pre.js
  -sMODULARIZE
  -sEXPORT_NAME=createModule
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory,onAbort
  -sEXPORTED_RUNTIME_METHODS=wasmMemory,wasmExports
  -sALLOW_TABLE_GROWTH # Each cut adds to it.
  -sFILESYSTEM=0
  -sDEFAULT_PTHREAD_STACK_SIZE=256KB
  -sENVIRONMENT=web,worker # Node gets the same glue, so that no bundler ever meets its built-in modules.
  -sDYNAMIC_EXECUTION=0 # With the next, a content security policy needs no 'unsafe-eval'.
  -sEMBIND_AOT)
target_link_options(module PRIVATE -Wl,--wrap=emscripten_futex_wait) # See deadlock.cpp.
target_link_options(module PRIVATE -Wl,--wrap=_ZNSt3__220__throw_system_errorEiPKc) # See system_error.cpp.

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(TARGET module POST_BUILD COMMAND node ${splitter} ${binaryen}/bin)
compress_binaries(module core,reading,computing)
