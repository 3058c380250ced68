# cmake -DFILE=path -P xz.cmake: writes path.xz, for web/runtime/module.ts. It is a fifth smaller than gzip would be.
file(ARCHIVE_CREATE OUTPUT ${FILE}.xz PATHS ${FILE} FORMAT raw COMPRESSION XZ COMPRESSION_LEVEL 6)
