# The renderer's own module. It is apart from the grid's, so that a page that draws with Cesium never fetches it.
file(GLOB render_sources CONFIGURE_DEPENDS src/render/*.cpp)
list(FILTER render_sources EXCLUDE REGEX "/navigator.cpp$")
add_executable(renderer ${render_sources} ${CMAKE_CURRENT_LIST_DIR}/renderer.cpp src/bindings/guard.cpp)
target_link_libraries(renderer core embind)
target_compile_options(renderer PRIVATE -Os)
set_target_properties(renderer PROPERTIES SUFFIX .cjs)
target_link_options(
  renderer PRIVATE
  -Os
  -sMODULARIZE
  -sEXPORT_NAME=createRenderer
  -sINCOMING_MODULE_JS_API=instantiateWasm
  -sINITIAL_HEAP=1MB
  -sFILESYSTEM=0
  -sENVIRONMENT=web
  -sDYNAMIC_EXECUTION=0
  -sEMBIND_AOT
  -sMIN_WEBGL_VERSION=2
  -sMAX_WEBGL_VERSION=2
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sGL_ENABLE_GET_PROC_ADDRESS=0)
compress_binaries(renderer renderer)
