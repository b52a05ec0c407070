# cmake -DROOT=... -DFILES=a;b -DOUTPUT=... -P embed.cmake
# Writes the entries of a table of files: {"name", "bytes"sv}.
set(entries "")
foreach(name IN LISTS FILES)
  file(READ ${ROOT}/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
