include(GNUInstallDirs)
set(application io.github.h5loupe.h5loupe)

# Debian wants manuals and the changelog compressed, with no time stamp inside.
function(install_compressed source name destination)
    file(CONFIGURE OUTPUT ${name} CONTENT "${source}" @ONLY)
    execute_process(COMMAND gzip -9nf ${CMAKE_CURRENT_BINARY_DIR}/${name} COMMAND_ERROR_IS_FATAL ANY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.gz DESTINATION ${destination})
endfunction()

set(programs h5loupe-cli)
if(H5LOUPE_WINDOW)
    list(APPEND programs h5loupe)
    install(FILES ${application}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${application}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    install(FILES ../resources/h5loupe.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
            RENAME ${application}.svg)
endif()

# Both go to one folder, as the window looks for its worker beside itself.
install(TARGETS ${programs})
# h5loupe-cli looks for them in ../lib/h5loupe.
install(TARGETS h5loupe-worker h5loupe_preload DESTINATION ${CMAKE_INSTALL_BINDIR}/../lib/h5loupe)
foreach(program IN LISTS programs)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS man/${program}.1)
    file(READ man/${program}.1 manual)
    install_compressed("${manual}" ${program}.1 ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()
install(FILES ../README.md copyright DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_PACKAGE_CONTACT "h5loupe maintainers <maintainers@h5loupe.invalid>" CACHE STRING "The package's maintainer")
string(TIMESTAMP today "%a, %d %b %Y 00:00:00 +0000" UTC)
install_compressed("h5loupe (${PROJECT_VERSION}) unstable; urgency=medium\n
  * Built from the source of version ${PROJECT_VERSION}.\n
 -- ${CPACK_PACKAGE_CONTACT}  ${today}\n" changelog ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer for the inside of HDF5 files")
set(CPACK_PACKAGE_DESCRIPTION "Shows the B-trees, heaps and headers of an HDF5 file beside their bytes, and
says why the file is slow, large or broken. It also measures metadata cache
settings, and charts read retries while a writer runs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS hdf5-tools)
if(H5LOUPE_WINDOW)
    # Qt loads these plugins at run time, so no program names them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, qt6-qpa-plugins")
endif()
include(CPack)
