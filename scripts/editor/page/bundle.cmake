# Usage: cmake [-DPAGE=FOLDER] -P bundle.cmake
# Installs the page's dependencies, which all build folders share, and bundles it into FOLDER.
# A failure only warns, and leaves no page, so the next build tries again.
set(here "${CMAKE_CURRENT_LIST_DIR}")
if(PAGE)
  file(REMOVE "${PAGE}/index.html")
endif()

find_program(npm npm)
if(NOT npm)
  message(STATUS "npm is missing, so the editor's page is not built")
  return()
endif()

file(LOCK "${here}/.install.lock")
file(SHA256 "${here}/package-lock.json" hash)
set(stamp "${here}/node_modules/.installed-${hash}")
if(NOT EXISTS "${stamp}")
  execute_process(COMMAND "${npm}" ci --ignore-scripts --prefer-offline --loglevel=error
    WORKING_DIRECTORY "${here}" TIMEOUT 600 RESULT_VARIABLE failed)
  if(failed)
    message(WARNING "npm could not install the dependencies of the editor's page (build again once it can)")
    return()
  endif()
  file(TOUCH "${stamp}")
endif()

if(PAGE)
  execute_process(COMMAND node build.mjs "${PAGE}" WORKING_DIRECTORY "${here}" RESULT_VARIABLE failed)
  if(failed)
    message(WARNING "The editor's page could not be bundled")
  endif()
endif()
