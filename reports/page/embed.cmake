# cmake -DNAME=symbol -DOUTPUT=file.c -DFILES=a,b -P embed.cmake
# Joins style sheets or JavaScript modules into one gt_asset (assets.h). The text becomes an array
# of numbers, because MSVC limits the length of a string literal.
cmake_minimum_required(VERSION 3.21)

string(REPLACE "," ";" files "${FILES}")
set(text "")
foreach(file IN LISTS files)
  file(READ "${file}" part)
  string(APPEND text "\n${part}")
endforeach()
# A browser drops carriage returns before it checks the hash.
string(REPLACE "\r" "" text "${text}")
# The modules become one, so each must be listed after those that it imports.
string(REGEX REPLACE "\nimport [^;]*;" "" text "${text}")
string(REPLACE "\nexport " "\n" text "${text}")
string(TOLOWER "${text}" lower)
if(lower MATCHES "</script|</style|<!--")
  message(FATAL_ERROR "'${CMAKE_MATCH_0}' in one of ${FILES} would break out of its HTML element")
endif()

# In base64, three hexadecimal digits make two characters. Two zeros fill up the last group.
set(alphabet "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
string(SHA256 digest "${text}")
set(hash "")
foreach(start RANGE 0 63 3)
  string(SUBSTRING "${digest}00" ${start} 3 group)
  foreach(shift 6 0)
    math(EXPR index "(0x${group} >> ${shift}) & 63")
    string(SUBSTRING "${alphabet}" ${index} 1 character)
    string(APPEND hash "${character}")
  endforeach()
endforeach()
string(SUBSTRING "${hash}" 0 43 hash)

string(HEX "${text}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include \"page/assets.h\"

static const unsigned char text[] = {${bytes}0};
const gt_asset ${NAME} = {(const char *)text, \"sha256-${hash}=\"};
")
