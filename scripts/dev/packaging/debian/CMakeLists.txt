set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME boceto)
set(CPACK_PACKAGE_CONTACT "The Boceto authors")
set(CPACK_PACKAGE_DESCRIPTION "\
Sketch a state machine or a behaviour tree, get the closest behaviours in
your library, try them without the game, and generate code from them.

This package has the command and its editor, the module for Lua 5.4, and
the C library with its headers.")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/stage.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "lua-argparse, lua-filesystem, lua-lpeg, lua-luv")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "lua5.4")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "xdg-utils, libxml2-dev, libutf8proc-dev, libstemmer-dev")

file(GENERATE OUTPUT shlibs CONTENT "libboceto $<TARGET_PROPERTY:boceto_shared,SOVERSION> boceto (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  "${CMAKE_CURRENT_BINARY_DIR}/shlibs" "${CMAKE_CURRENT_SOURCE_DIR}/prerm" "${CMAKE_CURRENT_SOURCE_DIR}/triggers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
