# Usage: cmake -DOUTPUT=FOLDER -DVERSION=N -P single.cmake
#
# Writes the runtime, the link and its socket as boceto.c and boceto.h. Each header of ours stands
# where it is first included, so no two of those sources may give a static the same name.
cmake_minimum_required(VERSION 3.21)
set(core "${CMAKE_CURRENT_LIST_DIR}")

# Adds files to `text`, but for those in `seen`.
function(add_files)
  foreach(path IN LISTS ARGN)
    if(path IN_LIST seen)
      continue()
    endif()
    list(APPEND seen "${path}")
    cmake_path(GET path PARENT_PATH folder)
    file(READ "${core}/${path}" source)
    string(REGEX MATCHALL "#include \"[^\"]+\"" lines "${source}")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE ".*\"(.+)\"" "\\1" name "${line}")
      foreach(header "${folder}/${name}" "include/${name}" "${name}")
        if(EXISTS "${core}/${header}")
          add_files("${header}")
          string(REPLACE "${line}\n" "" source "${source}")
          break()
        endif()
      endforeach()
    endforeach()
    string(APPEND text "\n/* ======== ${path} ======== */\n\n${source}")
    if(path MATCHES "\\.c$") # its macros end with it
      string(REGEX MATCHALL "\n#define [A-Za-z0-9_]+" macros "${source}")
      string(REPLACE "define" "undef" macros "${macros}")
      string(APPEND text ${macros} "\n")
    endif()
  endforeach()
  set(text "${text}" PARENT_SCOPE)
  set(seen "${seen}" PARENT_SCOPE)
endfunction()

set(text "/* Boceto ${VERSION}: the runtime as two files. Its build wrote them; do not edit them.
 *
 * Compile boceto.c as C11. Defining BOCETO_LINK for it adds the link, and BOCETO_SOCKET adds the
 * link and its socket, which on Windows needs the library ws2_32. */
")
add_files(include/boceto/socket.h)
file(WRITE "${OUTPUT}/boceto.h" "${text}")

set(text "/* Boceto ${VERSION}: see boceto.h. */
#include \"boceto.h\"

/* Numbers must round as they do in Boceto and in generated code. */
#if defined __FAST_MATH__ || defined _M_FP_FAST || (defined __FINITE_MATH_ONLY__ && __FINITE_MATH_ONLY__)
#error \"boceto.c needs exact arithmetic (compile it with -fno-fast-math, or /fp:precise)\"
#elif defined __clang__
#pragma STDC FP_CONTRACT OFF
#pragma clang diagnostic ignored \"-Wunused-function\" /* the headers have more than is used here */
#elif defined __GNUC__
#pragma GCC optimize(\"fp-contract=off\")
#elif defined _MSC_VER
#pragma fp_contract(off)
#endif
")
file(GLOB runtime RELATIVE "${core}" "${core}/runtime/*.c")
file(GLOB link RELATIVE "${core}" "${core}/live/*.c")
list(REMOVE_ITEM link live/socket.c)
add_files(${runtime})
string(APPEND text "\n#if defined BOCETO_LINK || defined BOCETO_SOCKET\n")
add_files(${link})
string(APPEND text "#endif\n\n#ifdef BOCETO_SOCKET\n")
add_files(live/socket.c)
file(WRITE "${OUTPUT}/boceto.c" "${text}#endif\n")
