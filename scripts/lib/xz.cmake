# cmake -DNAMES=a,b -P xz.cmake: writes a.wasm.xz and b.wasm.xz, for web/runtime/module.ts. They are a fifth smaller than
# with gzip.
string(REPLACE "," ";" names ${NAMES})
foreach(name ${names})
  file(ARCHIVE_CREATE OUTPUT ${name}.wasm.xz PATHS ${name}.wasm FORMAT raw COMPRESSION XZ COMPRESSION_LEVEL 6)
endforeach()
