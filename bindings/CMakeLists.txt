find_package(Lua 5.4 EXACT REQUIRED)
find_package(LibXml2 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(boceto_lua MODULE ${sources})
target_include_directories(boceto_lua PRIVATE ../core)
target_include_directories(boceto_lua SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_compile_definitions(boceto_lua PRIVATE BO_VERSION="${PROJECT_VERSION}")
target_link_libraries(boceto_lua PRIVATE boceto LibXml2::LibXml2 ${CMAKE_DL_LIBS})
set_target_properties(boceto_lua PROPERTIES
  PREFIX "" OUTPUT_NAME boceto LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/lua/5.4")
