set(CPACK_PACKAGE_CONTACT "h5loupe maintainers <maintainers@h5loupe.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/FollowPolicy.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer for the inside of HDF5 files")
set(CPACK_PACKAGE_DESCRIPTION "Shows the B-trees, heaps and headers of an HDF5 file beside their bytes, and
says why the file is slow, large or broken. It repacks and rescues files,
traces a program's reads, measures cache settings, and charts read retries
while a writer runs.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, hdf5-tools")
# libcurl and Qt's plugins are loaded at run time, so no program names them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcurl4 (>= 7.85)")
if(H5LOUPE_WINDOW)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libqt6svg6, qt6-qpa-plugins")
endif()
include(CPack)
