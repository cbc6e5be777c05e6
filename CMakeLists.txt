cmake_minimum_required(VERSION 3.21)
project(Boceto VERSION 0.1.0 LANGUAGES C)

option(BOCETO_WERROR "Treat warnings as errors" OFF)
option(BOCETO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would round differently from generated code, and traces must be equal.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -ffp-contract=off)
add_compile_definitions(_XOPEN_SOURCE=700)
if(BOCETO_WERROR)
  add_compile_options(-Werror)
endif()
if(BOCETO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -g -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

add_subdirectory(core)
add_subdirectory(bindings)
add_subdirectory(scripts)
add_subdirectory(scripts/editor/page)
