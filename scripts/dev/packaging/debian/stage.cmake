# CPack runs this on the staged files, to put them where Debian looks for them.
if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(usr "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(page "${usr}/share/boceto/editor/page")

if(NOT EXISTS "${page}/index.html" OR NOT EXISTS "${usr}/lib/lua/5.4/boceto_http.so")
  message(WARNING "The package has no editor (install npm and libmicrohttpd, and build again)")
endif()

file(RENAME "${usr}/share/zsh/site-functions" "${usr}/share/zsh/vendor-completions")
execute_process(COMMAND gzip -9n "${usr}/share/man/man1/boceto.1" COMMAND_ERROR_IS_FATAL ANY)

set(copyright "${usr}/share/doc/boceto/copyright")
file(COPY_FILE "${usr}/share/doc/boceto/LICENSE" "${copyright}")
if(EXISTS "${page}/index.html")
  file(READ "${page}/licences.txt" bundled)
  file(READ "${page}/elk-licence.txt" elk)
  file(APPEND "${copyright}" "\n\nThe editor's page includes these libraries.\n\n${bundled}\n\n${elk}")
endif()
